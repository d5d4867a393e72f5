package words

import (
	"regexp"
	"strings"
	"sync"

	"github.com/luck/luck/internal/fault"
)

// Amount rewrites a lone number that has thousands separators or a suffix, as
// "12,000" and "1.5M" do, in the form of a program's: "12000", "1.5e6". Any other
// text, such as "1,5", is returned as it is.
func Amount(text string) string {
	if !strings.ContainsAny(text, ", '’\u00a0\u202fkKmMbBgGtT") && strings.Count(text, ".") < 2 {
		return text
	}
	const grouped = `[1-9]\d{0,2}(?:(?:,\d{3})+|(?:[ \x{a0}\x{202f}]\d{3})+|(?:['’]\d{3})+|(?:\.\d{3}){2,})`
	parts := regexp.MustCompile(`^(\d+|` + grouped + `)(\.\d+)? ?([kmbgt]?)$`).FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil || parts[2] != "" && strings.Contains(parts[1], ".") {
		return text
	}
	exponent := map[string]string{"k": "e3", "m": "e6", "b": "e9", "g": "e9", "t": "e12"}[parts[3]]
	return Key(parts[1]) + parts[2] + exponent
}

// Count is [Amount] for how many there are of something. In much of the world 12.000 is twelve
// thousand, so that is refused. One such as 85.333, which is likelier a decimal, comes with a doubt.
func Count(text string) (spelled string, doubt fault.Note, err error) {
	whole, digits, _ := strings.Cut(strings.TrimSpace(text), ".")
	switch {
	case len(digits) != 3 || len(whole) > 3 || whole == "" || whole[0] == '0' || strings.Trim(whole+digits, "0123456789") != "":
		before, after, _ := strings.Cut(text, ",")
		if decimals := strings.TrimRight(after, "kKmM"); decimals != after && len(decimals) < 3 && Amount(before+"."+after) != before+"."+after {
			text = before + "." + after // a decimal comma, as in 1,5k
		}
		return Amount(text), doubt, nil
	case digits[2] == '0':
		decimal := strings.TrimSuffix(whole+"."+strings.TrimRight(digits, "0"), ".")
		return "", doubt, fault.Inputf("%s.%s is ambiguous, since a point can be a thousands separator; write %[1]s%[2]s or %s", whole, digits, decimal)
	}
	return text, fault.Notef("%s.%s was read as a decimal; for thousands, write %[1]s%[2]s.", whole, digits).As(fault.Suspect), nil
}

// ratePatterns are compiled once, since a file of counts may have a rate in every row.
var ratePatterns = sync.OnceValues(func() (decimalComma, ratio *regexp.Regexp) {
	const number = `(\+?\.?\d[\d.,'’ ]*?(?:e[-+]?\d+|[kmbgt])?)`
	return regexp.MustCompile(`^(\d+),(\d+) ?(%?)$`),
		regexp.MustCompile(`^(?:one|` + number + `)(?: ?/ ?| (?:in|out of|of|per) (?:every )?|-in-)` + number + `(?: chance)?$`)
})

// Rate rewrites a lone rate as people type it, such as "1 in 5,000", "1 out of 512", "1/5k" or "0,2%",
// in the form of a program's. Any other text is returned as it is. Its doubts are those of [Count].
func Rate(text string) (spelled string, doubt fault.Note, err error) {
	if !strings.ContainsAny(text, " ,/") {
		return text, doubt, nil
	}
	plain := strings.Join(strings.Fields(strings.ToLower(text)), " ")
	decimalComma, ratio := ratePatterns()
	if parts := decimalComma.FindStringSubmatch(plain); parts != nil {
		if len(parts[2]) == 3 && parts[1][0] != '0' {
			return text, doubt, nil // it may be thousands
		}
		return parts[1] + "." + parts[2] + parts[3], doubt, nil
	}
	parts := ratio.FindStringSubmatch(plain)
	if parts == nil {
		return text, doubt, nil
	}
	if parts[1] == "" {
		parts[1] = "1"
	}
	tries, _, _ := Rate(parts[2]) // for a decimal comma
	if tries == parts[2] {
		tries, doubt, err = Count(tries)
	}
	hits, _, _ := Rate(parts[1])
	return Amount(hits) + "/" + tries, doubt, err
}
