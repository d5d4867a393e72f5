package evidence

import (
	"context"
	"slices"

	"github.com/luck/luck/internal/combatlog"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/sheet"
	"github.com/luck/luck/internal/words"
)

// logRuns fills a study from a combat log, with a run for each group of hits.
func (j *job) logRuns(ctx context.Context, st *study) error {
	var game *rules.Pack
	if build := j.Subjects[0].Build; build != nil {
		game = build.Pack
	}
	groups, err := j.readLogs(ctx, j.Loader, j.Log, game)
	if err != nil {
		return err
	}
	groups = slices.DeleteFunc(groups, func(g combatlog.Group) bool { return g.Trials() == 0 })
	groups, err = j.ofOneKind(groups)
	if err != nil {
		return err
	}
	for _, g := range groups {
		label := groupLabel(g, severalActors(groups))
		st.Runs = append(st.Runs, sheet.Run{Label: label, Successes: g.Crits(), Trials: g.Trials(), Effects: g.Buffs})
	}
	if len(st.Runs) == 0 {
		return j.WithNotes(fault.Inputf("the log has no hits with a known crit rate to test"))
	}
	return nil
}

// ofOneKind keeps several kinds of hit from being set against one chance, unless the user has
// chosen them. It takes the kind that the subjects are about, and fails if they do not say.
func (j *job) ofOneKind(groups []combatlog.Group) ([]combatlog.Group, error) {
	const mostNamed = 6
	var kinds []string
	for _, g := range groups {
		if len(kinds) < mostNamed && !slices.Contains(kinds, string(g.Kind)) {
			kinds = append(kinds, string(g.Kind))
		}
	}
	switch own := j.loggedAs(); {
	case len(kinds) == 1 && j.Kind == "" && own != "" && own != kinds[0]:
		j.Note(fault.Notef("The subject is about %s hits, but those tested are %s hits, as no others were counted.", own, kinds[0]).As(fault.Suspect))
	case len(kinds) < 2 || j.Kind != "":
	case slices.Contains(kinds, own):
		j.Notef("Only the log's %s hits are tested, since the subject is about those; %s chooses others.", own, option("kind"))
		groups = slices.DeleteFunc(groups, func(g combatlog.Group) bool { return string(g.Kind) != own })
	case j.Spell != "":
		j.Notef("%s has %s hits, which may not share a crit rate; choose one kind with %s.", groups[0].Spell, words.List(kinds, "and"), option("kind"))
	default:
		return nil, fault.Inputf("the log has %s hits, which seldom share a crit rate; choose one kind, as in %s, or test them together with %s",
			words.List(kinds, "and"), option("kind").Set(kinds[0]), option("kind").Set("all"))
	}
	return groups, nil
}

// loggedAs returns the kind of hit that the subjects' skills are, or "" unless they agree on one.
func (j *job) loggedAs() (kind string) {
	for _, s := range j.Subjects {
		if s.Build == nil {
			return ""
		}
		usage, _ := s.Usage() // a mistake shows when the subject is worked out
		for _, name := range usage.Library {
			skill := s.Build.Pack.Skill(name)
			switch {
			case skill == nil || skill.LoggedAs == "":
			case kind != "" && kind != skill.LoggedAs:
				return ""
			default:
				kind = skill.LoggedAs
			}
		}
	}
	return kind
}
