package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/words"
)

func describeGame(p *rules.Pack) report.Game {
	game := report.Game{ID: p.ID, Title: p.Title, Patch: p.Patch, About: p.About, Tick: p.Tick(), Classes: p.Classes}
	for _, s := range p.Stats {
		stat := report.Stat{
			Name: s.Name, Title: s.Title, About: s.About, Unit: string(s.Unit), Stack: string(s.Stack),
			Default: s.Default(), Cap: s.Cap(), Minor: s.Minor, Counts: s.Counts,
		}
		if s.Step.Sign() > 0 {
			stat.Step = s.Format(s.Step)
		}
		game.Stats = append(game.Stats, stat)
	}
	if p.ReadsLife() {
		game.Stats = append(game.Stats, lifeStats()...)
	}
	for _, e := range p.Effects {
		game.Effects = append(game.Effects, describeEffect(p, e))
	}
	for _, a := range p.Actions() {
		game.Actions = append(game.Actions, report.GameAction{
			Name: a.ID, Title: a.Title, About: a.About, Tags: a.Tags, Roll: a.Roll, Stats: fieldsOf(a.Stats), Hits: a.Hits,
			Cast: a.Cast, Time: a.Time, Cooldown: a.Cooldown, If: a.If, Cost: fieldsOf(a.Cost), Gains: fieldsOf(a.Gains),
			Grants: a.Grants, Removes: a.Removes, Resets: a.Resets,
		})
	}
	for _, r := range p.Resources() {
		game.Resources = append(game.Resources, report.GameResource{
			Name: r.ID, Title: r.Title, About: r.About, Max: r.Max, Start: r.Start, PerSecond: r.PerSecond, Refill: r.Refill,
		})
	}
	bare := rules.New(p)
	for _, s := range p.Skills {
		reads := bare.Reads([]string{s.Name})
		skill := report.Skill{
			Name: s.Name, Title: s.Title, About: s.About,
			Stats: subject.StatNames(reads), Required: subject.StatNames(bare.Missing([]string{s.Name})),
		}
		if s.Better == rules.Lower {
			skill.Better = "lower"
		}
		if p.SkillReadsLife(s) {
			skill.Stats = append(skill.Stats, rules.Lives()...)
		}
		for _, stat := range reads {
			if base := s.Base(stat); base != "" {
				skill.Base = append(skill.Base, report.Field[string]{Name: stat.Name, Value: base})
			}
		}
		for _, e := range p.Effects {
			if e.Bears(s, reads) {
				skill.Effects = append(skill.Effects, e.ID)
			}
		}
		game.Skills = append(game.Skills, skill)
	}
	return game
}

func lifeStats() []report.Stat {
	unit, stack := string(rules.Plain), string(rules.Add)
	return []report.Stat{
		{Name: lifeLeft, Title: "life left to whoever is hit", About: "An amount, or a share such as 40%.", Unit: unit, Stack: stack, Default: fullLife, Minor: true},
		{Name: fullLife, Title: "full life of whoever is hit", Unit: unit, Stack: stack, Default: lifeLeft, Minor: true},
	}
}

func describeEffect(p *rules.Pack, e *rules.Effect) report.Effect {
	reads, life := p.Reads(e)
	effect := report.Effect{
		Name: e.ID, Title: e.Title, About: e.About, Gives: p.Gives(e), Ranks: e.Ranks, Copies: e.Copies, Slot: e.Slot,
		Duration: e.Duration.Float(), Cooldown: e.Cooldown.Float(), Reads: subject.StatNames(reads), Classes: e.Classes,
		Lasts: e.Lasts(), Stacks: e.Stacks(), Separate: e.Separate(), Ticks: e.Ticks(), Procs: e.Procs(),
	}
	effect.Required = subject.StatNames(slices.DeleteFunc(reads, func(s *rules.Stat) bool { return s.Default() != "" }))
	if life {
		effect.Reads = append(effect.Reads, rules.Lives()...)
	}
	if e.Ranks != nil {
		effect.GivesByRank = report.Lazy(len(e.Ranks), func(i int) string { return p.GivesAt(rules.Pick{Effect: e, Rank: e.Ranks[i]}) })
	}
	return effect
}

func fieldsOf(list []rules.Spelt) (fields []report.Field[string]) {
	for _, item := range list {
		fields = append(fields, report.Field[string](item))
	}
	return fields
}

// gamePage lays out all that a player needs in order to ask about one game.
func gamePage(p *rules.Pack, game report.Game, w fault.Wording) []report.Block {
	minor := func(s report.Stat) bool { return s.Minor }
	statRow := func(s report.Stat) []string {
		limit := ""
		if s.Cap != "" {
			limit = "Capped at " + s.Cap + "."
		}
		if s.Default == "" {
			s.Default = "required"
		}
		return []string{s.Name, s.Default, phrases(s.Title, s.About, limit)}
	}
	statColumns := []string{"stat", "default", "meaning"}
	blocks := []report.Block{
		report.Heading(p.Title + " (" + p.ID + ")"),
		report.Line{report.Text(phrases(p.Patch, p.About, around("A fight's times are rounded up to ticks of ", p.Tick(), " s.")))},
		tableOf("Skills", game.Skills, []string{"skill", "needs", "meaning"}, func(s report.Skill) []string {
			base := joined(s.Base, func(f report.Field[string]) string { return f.Name + "=" + f.Value })
			return []string{s.Name, strings.Join(s.Required, ", "), phrases(s.Title, s.About, around("Better when ", s.Better, "."), base)}
		}),
		tableOf("Stats"+fault.Typed(": set one with NAME=VALUE").Word(w), slices.DeleteFunc(slices.Clone(game.Stats), minor), statColumns, statRow),
		tableOf("Effects"+fault.Typed(": turn one on with --with NAME or NAME:RANK").Word(w), p.Effects, []string{"effect", "ranks", "gives, at its highest rank"},
			func(e *rules.Effect) []string { return []string{e.ID, e.RankText(), effectText(p, e)} }),
		tableOf("Actions: name them in a build's rotation", p.Actions(), []string{"action", "time", "cooldown", "meaning"},
			func(a rules.ActionEntry) []string { return actionRow(p, a) }),
		tableOf("Resources", p.Resources(), []string{"resource", "most", "meaning"}, resourceRow),
		tableOf("Stats that effects set, and switches for rules",
			slices.DeleteFunc(slices.Clone(game.Stats), func(s report.Stat) bool { return !minor(s) }), statColumns, statRow),
		tableOf("Rules", p.Rules, []string{"confidence", "source", "rule"}, func(r *rules.Rule) []string {
			change := ""
			if r.Switch != "" {
				change = "Set by " + r.Switch + "."
			}
			return []string{string(r.Confidence), strings.Join(r.Sources, ", "), phrases(r.Text, change)}
		}),
		tableOf("Sources", p.Sources, []string{"source", "title"}, func(s rules.Source) []string {
			return []string{s.ID, phrases(s.Title, s.URL)}
		}),
	}
	if w.Forms {
		return blocks
	}
	return slices.Insert(blocks, 2, report.Block(report.Verbatim(sampleQuestion(game))))
}

// sampleQuestion shows how the parts of a question go together.
func sampleQuestion(game report.Game) string {
	skill := game.Skills[0]
	text := "luck " + game.ID + ":" + skill.Name
	for _, stat := range skill.Required {
		text += " " + stat + "=…"
	}
	if len(skill.Effects) > 0 {
		text += " --vs +" + skill.Effects[0]
	}
	return text
}

func actionRow(p *rules.Pack, a rules.ActionEntry) []string {
	// A formula would make its column wide.
	var long []string
	short := func(key, seconds string) string {
		if strings.Trim(seconds, "0123456789.") == "" {
			return around("", seconds, " s")
		}
		long = append(long, key+": "+seconds+" s")
		return "varies"
	}
	row := []string{a.ID, short("Time", a.Time), short("Cooldown", a.Cooldown)}
	if a.Cast == a.Time {
		a.Cast = "All of its time is a cast"
	} else {
		a.Cast = around("Cast: ", a.Cast, " s")
	}
	return append(row, phrases(titleOf(a.Part), a.About, phrases(long...), a.Cast, around("Costs ", rules.AmountsText(a.Cost), ""),
		sentence(p.Does(a.ID)), doubt(a.Evidence)))
}

func resourceRow(r rules.ResourceEntry) []string {
	if r.Start == r.Max {
		r.Start = ""
	}
	return []string{r.ID, r.Max, phrases(titleOf(r.Part), r.About, around("Starts at ", r.Start, "."), around("Gains ", r.PerSecond, " a second."),
		around("Refilled every ", r.Refill, " s."), doubt(r.Evidence))}
}

// titleOf returns a part's title, unless its id says the same.
func titleOf(part rules.Part) string {
	if words.Key(part.Title) == words.Key(part.ID) {
		return ""
	}
	return part.Title
}

func doubt(e rules.Evidence) string {
	if e.Confidence == rules.High {
		return ""
	}
	return "Not confirmed."
}

// around returns a value between two texts, or nothing if there is no value.
func around(before, value, after string) string {
	if value == "" {
		return ""
	}
	return before + value + after
}

// sentence makes one of a description, which starts with an English word.
func sentence(text string) string {
	if text == "" {
		return ""
	}
	return capital(text) + "."
}

func effectText(p *rules.Pack, e *rules.Effect) string {
	parts := []string{p.Gives(e), e.About, around("Only for the ", words.List(e.Classes, "or"), ".")}
	if e.Copies > 1 {
		parts = append(parts, fmt.Sprintf("Up to %d copies.", e.Copies))
	}
	if e.Slot != "" {
		parts = append(parts, "Slot: "+e.Slot+".")
	}
	lasts := e.Lasts()
	if e.Duration.Sign() > 0 {
		lasts = e.Duration.Decimal()
	}
	parts = append(parts, around("Lasts ", lasts, " s."), around("Stacks up to ", e.Stacks(), "."))
	if e.Separate() {
		parts = append(parts, "Each stack has its own duration.")
	}
	for _, text := range append([]string{e.Ticks()}, e.Procs()...) {
		parts = append(parts, sentence(text))
	}
	parts = append(parts, doubt(e.Evidence))
	return phrases(parts...)
}

// phrases joins the parts that are not empty, with a full stop between them.
func phrases(parts ...string) string {
	text := ""
	for _, part := range parts {
		if text != "" && part != "" {
			text = strings.TrimSuffix(text, ".") + ". "
		}
		text += part
	}
	return text
}

func joined[T any](items []T, text func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = text(item)
	}
	return strings.Join(words, ", ")
}

// tableOf returns a table of text with a row for each item. It is hidden if there is none.
func tableOf[T any](title string, items []T, columns []string, row func(T) []string) *report.Table {
	rows := make([][]report.Cell, len(items))
	for i, item := range items {
		for _, text := range row(item) {
			rows[i] = append(rows[i], report.Text(text))
		}
	}
	return &report.Table{Title: title, Columns: columns, Rows: slices.Values(rows), Hidden: len(rows) == 0}
}
