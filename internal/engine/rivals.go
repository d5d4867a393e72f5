package engine

import (
	"slices"

	"github.com/luck/luck/internal/analysis/compare"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
)

// A rivalry sorts a question's answers into groups that measure the same thing.
type rivalry struct {
	against []int   // for each answer, the first of its group, with which it is compared
	groups  [][]int // the answers of each, in order
}

func (j *job) rivalry() rivalry {
	v := rivalry{against: j.Counterparts()}
	group := make([]int, len(v.against))
	for i, first := range v.against {
		if first == i {
			group[i], v.groups = len(v.groups), append(v.groups, nil)
		}
		v.groups[group[first]] = append(v.groups[group[first]], i)
	}
	return v
}

// noteUnmatched names the answers of later subjects that are compared with nothing.
func (j *job) noteUnmatched(v rivalry) {
	labels := j.Labels()
	for _, group := range v.groups {
		if i := group[0]; i >= j.Subjects[0].Answers() {
			j.Notef("%s is compared with nothing: the first subject has no answer like it. Answers are matched by their labels, as in show \"damage\": x.", labels[i])
			return
		}
	}
}

// shared returns the sense of answers that are compared. Plain dice take that of the skills beside them.
func shared(senses []rules.Sense) (sense rules.Sense) {
	for _, s := range senses {
		sense = sense.Join(s)
	}
	return sense
}

// leader returns the best of some figures, unless there is a tie: the highest, unless lower is better.
func leader(figures []num.Figure, sense rules.Sense) (index int, ok bool) {
	if sense.Better == rules.Lower {
		figures = slices.Clone(figures)
		for i, f := range figures {
			figures[i] = f.Neg()
		}
	}
	return compare.Leader(figures)
}

// members returns the items of one group.
func members[T any](all []T, group []int) []T {
	items := make([]T, len(group))
	for k, i := range group {
		items[k] = all[i]
	}
	return items
}

// addAgainst ends a table of answers with a column that names what each is compared
// with, unless that is always the first. Labels stand in the table's first column.
func addAgainst(t *report.Table, data []report.Answer) *report.Table {
	against := map[string]string{}
	for _, a := range data {
		if a.Against != nil {
			against[a.Label] = data[*a.Against].Label
		}
	}
	if len(against) == 0 || len(against) == len(data)-1 {
		return t
	}
	rows := slices.Collect(t.Rows)
	for i, row := range rows {
		rows[i] = append(row, report.Text(against[row[0].Text]))
	}
	t.Columns, t.Rows = append(t.Columns, "against"), slices.Values(rows)
	return t
}
