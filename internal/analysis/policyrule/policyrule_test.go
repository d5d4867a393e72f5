package policyrule

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/luck/luck/internal/num"
)

// The rules of real programs are tested in package engine, as the words that a
// player reads. This covers tables with no pattern, and a budget that runs out.
func TestRulesFitTablesOfNoise(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for round := range 60 {
		table := &policyTable{ctx: t.Context(), uses: make([]int, 3), budget: []int{0, 20_000, coveringBudget}[round%3]}
		var rows [][3]int64
		for cell := range int64(6 * 5 * 4) {
			if choice := rng.IntN(4); choice < 3 {
				rows, table.choices = append(rows, [3]int64{cell / 20, cell / 4 % 5, cell % 4}), append(table.choices, choice)
				table.uses[choice]++
			}
		}
		for c, name := range []string{"0", "1", "2"} {
			table.features = append(table.features, newFeature(len(rows), Condition{Name: name}, func(row int) num.Value { return num.Whole(rows[row][c]) }))
		}
		rule := table.rule()
		for i, row := range rows {
			fails := func(c Condition) bool { return !slices.ContainsFunc(c.Values, num.Whole(row[c.Name[0]-'0']).Equal) }
			first := slices.IndexFunc(rule, func(c Clause) bool { return !slices.ContainsFunc(c.When, fails) })
			if rule[first].Option != table.choices[i] {
				t.Fatalf("round %d: at %v the rule takes %d, and the table %d", round, row, rule[first].Option, table.choices[i])
			}
		}
	}
}
