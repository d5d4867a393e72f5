package engine

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/fight"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
)

// sampleLength is the seconds that are rolled of a fight with no end.
const sampleLength = 60

// rollFights plays each subject's fight once, line by line.
func (j *job) rollFights(ctx context.Context, times int) (*report.Report, error) {
	if times != 1 || slices.ContainsFunc(j.Subjects, func(s *subject.Subject) bool { return !s.IsFight() }) {
		return nil, fault.Inputf("a fight is rolled once, line by line, and beside other fights alone; for many, ask %s with %s", fault.Command("fight"), option("simulate").Set(1000))
	}
	data := &report.Rolls{Seed: j.Simulation.Seed, Labels: j.Labels()}
	r := &report.Report{Data: data}
	var totals report.Play
	var rows [][]report.Cell
	var endings []report.Block
	var dealt []report.Line
	for i, s := range j.Subjects {
		s, err := j.toRoll(ctx, s)
		if err != nil {
			return nil, err
		}
		m, lines, err := s.Story(ctx, streamOf(data.Seed, i), j.Cells/10/len(j.Subjects))
		if err != nil {
			return nil, err
		}
		j.Note(s.Own(m.Notes...)...)
		var total num.Rat
		for _, l := range lines {
			moment, row := tell(l)
			if moment.Subject = data.Labels[i]; len(j.Subjects) > 1 {
				row[0] = report.Text(moment.Subject)
			}
			damage, _ := l.Damage.Rat()
			total, data.Story, rows = total.Add(damage), append(data.Story, moment), append(rows, row)
		}
		seconds := m.Length
		if m.Life.Sign() > 0 {
			seconds = lines[len(lines)-1].Time
		}
		totals = append(totals, num.Num(total))
		verb := either(s.Build.FightSense().Better == rules.Lower, "took", "dealt")
		dealt = append(dealt, say("{} {} {} in {} s", data.Labels[i], verb, report.Outcome(num.Num(total)), report.Outcome(num.Num(seconds))))
		endings = append(endings, say("{}.", dealt[i]))
	}
	r.Verdict = conclude(len(dealt), func(i int) report.Line { return dealt[i] })
	data.Rolls = slices.Values([]report.Play{totals})
	r.Add(&report.Table{Columns: []string{"subject", "time", "what", "damage", "and", "resources"}, Rows: slices.Values(rows), Main: true})
	r.Add(append(endings, j.seedCaption("this fight"))...)
	return r, nil
}

// toRoll returns a fight that has an end, and a list to follow.
func (j *job) toRoll(ctx context.Context, s *subject.Subject) (*subject.Subject, error) {
	q := *s.Fight
	if q.Best {
		f, err := j.fight(ctx, s, "")
		if err != nil {
			return nil, err
		}
		j.Notef("This plays the short list that %s gives for best play.", fault.Command("fight"))
		s, q.Best = s.Rebuilt(s.Build.Playing(f.list.Lines)), false
	}
	m, _, err := s.Posing(q).Model(ctx, fight.Options{})
	if err == nil && m.Length.Sign() == 0 && m.Life.Sign() == 0 {
		q.Length = num.Int(sampleLength)
		j.Note(s.Notef("This is the first %d s of the fight; %s sets how long.", sampleLength, option("length")))
	}
	return s.Posing(q), err
}

func tell(l fight.Line) (report.Moment, []report.Cell) {
	moment := report.Moment{Time: plain(l.Time), Name: l.Name, Remarks: l.Remarks}
	var damage report.Cell
	if l.Hits {
		moment.Damage, damage = report.Plain(l.Damage.Figure()), report.Number(l.Damage.Figure())
	}
	var levels []string
	for _, level := range l.Levels {
		x, _ := level.Amount.Rat()
		moment.Resources = append(moment.Resources, report.Field[report.Plain]{Name: level.Name, Value: plain(x)})
		levels = append(levels, level.Name+" "+strconv.FormatFloat(x.Float(), 'g', 7, 64))
	}
	return moment, []report.Cell{
		{}, report.Number(num.Exactly(l.Time)), report.Text(l.Name), damage, report.Text(strings.Join(l.Remarks, ", ")), report.Text(strings.Join(levels, ", ")),
	}
}
