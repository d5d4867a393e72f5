package report

import "github.com/luck/luck/internal/num"

// Check is whether a model agrees with play. With several subjects, all but
// the rows is about the first.
type Check struct {
	Rows             []CheckRow `json:"rows"`
	PValue           Plain      `json:"p_value"`                      // of the fit over all rows or faces
	Verdict          string     `json:"verdict"`                      // on the whole, in words
	ChiSquare        *Plain     `json:"chi_square,omitempty"`         // Pearson's statistic; null if something impossible was seen
	StreakPValue     *Plain     `json:"streak_p_value,omitempty"`     // of a runs test of high against low rolls; null if their order is not given
	Count            int64      `json:"count"`                        // the observations used: rolls, finished gaps or tries
	Unfinished       *int64     `json:"unfinished,omitempty"`         // the tries since a history's last hit, which are in no gap; the most, if it has several pity counters
	UnfinishedPValue *Plain     `json:"unfinished_p_value,omitempty"` // the chance that any of the history's streaks gets so long
}

// CheckRow sets one count against its prediction.
type CheckRow struct {
	Subject   string     `json:"subject"`
	Label     string     `json:"label"`
	Successes int64      `json:"successes"`
	Trials    int64      `json:"trials"`
	Expected  num.Figure `json:"expected"`
	Low       float64    `json:"low"` // the observed rate's 95% Clopper–Pearson interval
	High      float64    `json:"high"`
	PValue    Plain      `json:"p_value"`  // of the exact two-sided binomial test
	Agrees    bool       `json:"agrees"`   // not rejected at 5%
	Verdict   string     `json:"verdict"`  // in words
	TestLow   float64    `json:"test_low"` // the rates that the row's test does not reject: Sterne's 95% interval, which text and charts show
	TestHigh  float64    `json:"test_high"`
}

// Fit is the stacking rule, or the value, that best explains counts.
type Fit struct {
	Ranking  []RuleFit `json:"ranking,omitempty"` // likeliest first
	Estimate *float64  `json:"estimate,omitempty"`
	Low      *float64  `json:"low,omitempty"` // the estimate's 95% interval
	High     *float64  `json:"high,omitempty"`
	PValue   *Plain    `json:"p_value,omitempty"`  // of the fit over all rows, at the estimate
	TestLow  *float64  `json:"test_low,omitempty"` // the interval that text shows: low and high, but for one run the values that its exact test does not reject
	TestHigh *float64  `json:"test_high,omitempty"`
}

// RuleFit is how well one stacking rule explains counts.
type RuleFit struct {
	Rule          string `json:"rule"`
	LogLikelihood Plain  `json:"log_likelihood"` // null if the rule makes the counts impossible
	PValue        Plain  `json:"p_value"`        // of the fit over all rows
	Verdict       string `json:"verdict"`        // fits, far less likely, ruled out or impossible
	// The likeliest value, under this rule, of what was estimated along with it: as a rule, the stat before any effects.
	Estimate *float64 `json:"estimate,omitempty"`
}

// Samples is how many trials a study needs.
type Samples struct {
	Samples int64       `json:"samples"`           // in each run
	Seconds *num.Figure `json:"seconds,omitempty"` // for all runs, given a rate
}

// Command implements [Data].
func (*Check) Command() string { return "check" }

// Command implements [Data].
func (*Fit) Command() string { return "fit" }

// Command implements [Data].
func (*Samples) Command() string { return "samples" }
