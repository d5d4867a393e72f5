package browser

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheAnswerFollowsTyping(t *testing.T) {
	onBoth(t, func(t *testing.T, p *tab) {
		p.open("#v=1")
		p.sees("#message", "Type a roll")
		p.fill("#roll-0", "2d6 >= 12")
		p.answers("1/36")
		p.press(kb.Backspace + "0")
		p.answers("1/6")

		p.fill("#roll-0", "1 + lukcy(d6)")
		p.sees("#roll-0-mistake", "lucky")
		if marked := p.text(".code mark"); marked != "lukcy" {
			t.Errorf("%q is marked", marked)
		}
		p.fill("#roll-0", "lucky(d6)")
		p.answers("4.4722") // 161/36
		p.until(`() => !document.querySelector(".code mark")`)
	})
}

func TestAPastedAnyDiceProgramRuns(t *testing.T) {
	onBoth(t, func(t *testing.T, p *tab) {
		p.open("#v=1")
		p.fill("#roll-0", `function: spread S:s { result: 1@S - #S@S } output [spread 4d6] named "<b>wide"`)
		p.answers("2261/648", "<b>wide", "run as AnyDice")
		p.fill("#roll-0", "X: 3 output [higest X of 4d6]")
		p.sees("#roll-0-mistake", "did you mean [highest ? of ?]")
		if marked := p.text(".code mark"); marked != "[higest X of 4d6]" {
			t.Errorf("%q is marked", marked)
		}
		p.open("#v=1&dialect=anydice&roll=output+[explode+d6]")
		p.answers("301/72", "depth 2")
	})
}

func TestASimulationSaysSo(t *testing.T) {
	onBoth(t, func(_ *testing.T, p *tab) {
		p.open("#v=1&roll=3d6&simulate=2,000")
		p.answers("simulated: 2,000 runs from seed 1", "±")
		p.fill("#simulate", "many")
		p.sees("#message", "whole numbers")
	})
}

func TestParametersBecomeSliders(t *testing.T) {
	onBoth(t, func(_ *testing.T, p *tab) {
		p.open("#v=1")
		p.fill("#roll-0", "param dc = 11; d20 >= dc")
		p.answers("50%")
		eval[chromedp.Void](p, `() => document.querySelector("#slide-dc").focus()`)
		p.press(kb.ArrowRight + kb.ArrowRight)
		p.answers("40%")
		p.sees("#set-dc", "13")
		p.fill("#set-dc", "20")
		p.answers("5%", "95%")
	})
}

func TestChartsGiveTheirValues(t *testing.T) {
	onBoth(t, func(_ *testing.T, p *tab) {
		p.open("#v=1&roll=d4")
		p.click("#add")
		p.fill("#roll-1", "d5")
		p.answers("d4", "d5")
		for _, c := range []struct{ view, d4, d5 string }{{"exactly", "25%", "20%"}, {"at-least", "75%", "80%"}, {"at-most", "50%", "40%"}} {
			p.click("#chart-" + c.view)
			p.answers()
			x, y := p.centre("figure .hover + .hover") // the outcome 2
			p.do(chromedp.MouseEvent("mouseMoved", x, y))
			p.sees(".tip", c.d4, c.d5)
		}
	})
}

func TestTheKeyboardAloneWillDo(t *testing.T) {
	onBoth(t, func(t *testing.T, p *tab) {
		tabTo := func(selector string) {
			for range 40 {
				p.press(kb.Tab)
				if eval[bool](p, `s => document.activeElement.matches(s)`, selector) {
					return
				}
			}
			t.Fatalf("Tab never reaches %s", selector)
		}
		p.open("#v=1")
		p.sees("#roll-0")
		tabTo("#roll-0")
		p.press("2d4")
		p.answers("2d4")
		tabTo("#chart-exactly")
		p.press(kb.ArrowRight)
		p.answers()
		tabTo("figure")
		p.press(kb.Home + kb.ArrowRight)
		p.sees(".tip", "93.75%") // at least 3
		tabTo("#view-drops")
		p.press(kb.Enter)
		p.sees("#chance")
	})
}

func TestBuildsSideBySide(t *testing.T) {
	onBoth(t, func(_ *testing.T, p *tab) {
		p.open("#v=1&view=builds&game=d3&skill=hit")
		p.fill("#stat-0-damage", "200")
		p.fill("#stat-0-chc", "50%")
		p.fill("#stat-0-chd", "100%")
		p.answers("300")
		p.click("#add")
		p.fill("#stat-1-chc", "-=5%")
		p.fill("#stat-1-chd", "120%")
		p.answers("300", "308") // 200 (1 + 0.45 × 1.2)
		p.click("#ask-explain")
		p.answers("chc", "45%", "55%")
		p.click("#ask-solve")
		p.fill("#between", "5%..75%")
		p.answers("30%") // c = 1.2 (c - 0.05)

		p.click("#game-bg3")
		p.choose("#skill", "check")
		p.click("#remove-2")
		p.sees("#stat-0-dc")

		p.open("#v=1&view=builds&game=bg3&skill=check&build=bonus%3D0%0Adc%3D11")
		p.answers("50%")
		p.click("#effect-0-advantage")
		p.answers("75%")
	})
}

func TestSweepsAndKills(t *testing.T) {
	onBoth(t, func(_ *testing.T, p *tab) {
		p.open("#v=1&roll=param+dc+%3D+11%3B+adv(d20)+>%3D+dc")
		p.answers("75%")
		p.click("#ask-sweep")
		p.answers("99.75%", "9.75%") // 1 - (1/20)² and 1 - (19/20)²
		p.sees("#parts > figure:first-child")
		p.until(`() => !document.querySelector("#slide-dc")`)
		p.click("#ask-odds")
		p.fill("#set-dc", "20")
		p.answers("9.75%")
		p.click("#ask-sweep") // it overrides the slider
		p.answers("99.75%")
		p.fill("#roll-0", "d2")
		p.click("#ask-kill")
		p.fill("#life", "3")
		p.answers("2.25") // two hits, and a third after 1 and 1
	})
}

func TestDrops(t *testing.T) {
	onBoth(t, func(_ *testing.T, p *tab) {
		p.open("")
		p.click("#view-drops")
		p.answers("85.84%") // 1 - (511/512)^1000
		p.fill("#chance", "1/4")
		p.fill("#tries", "2")
		p.answers("43.75%")
		p.fill("#copies", "2")
		p.answers("6.25%")
		p.fill("#copies", "0")
		p.sees("#message", "“Drops wanted” takes a whole number")
	})
}

// combatLog returns a log in which every fourth of some spells crits.
func combatLog(hits int, spell string) string {
	var log strings.Builder
	for i := range hits {
		damage, tag := 100, ""
		if i%4 == 0 {
			damage, tag = 200, " (Critical)"
		}
		fmt.Fprintf(&log, "[Tue Mar 04 20:14:58 2025] You hit a bog rat for %d points of fire damage by %s.%s\n", damage, spell, tag)
	}
	return log.String()
}

func TestADroppedLogGetsAVerdict(t *testing.T) {
	onBoth(t, func(_ *testing.T, p *tab) {
		p.open("")
		p.answers()
		p.drop("eqlog_Aldwyn_test.txt", combatLog(60_000, "Ember Dart")) // past the limit for a body, and past one read
		p.answers("60,000", "15,000", "25%")
		p.fill("#model", "chance(25%)")
		p.answers("Play agrees")
		p.fill("#model", "chance(30%)")
		p.answers("Play disagrees")

		p.do(chromedp.Reload())
		p.sees("#message", "Choose “eqlog_Aldwyn_test.txt” again")
	})
}

func TestPastedCountsGetAVerdict(t *testing.T) {
	onBoth(t, func(_ *testing.T, p *tab) {
		p.open("#v=1&view=logs")
		p.click("#evidence-counts")
		p.paste("#data", "0/10")
		p.fill("#model", "chance(50%)")
		p.answers("0.001953") // 2/1024
		p.sees("#parts > :first-child", "Play disagrees")
		p.paste("#data", "crits;hits\n5000;10000")
		p.answers("Play agrees")
	})
}

func TestEveryQuestionOfTheGalleryIsAnswered(t *testing.T) {
	onBoth(t, func(t *testing.T, p *tab) {
		p.open("#v=1&view=gallery")
		p.sees(".shelf a")
		links := eval[[]string](p, `() => [...document.querySelectorAll(".shelf a")].map((a) => a.hash)`)
		for _, game := range []string{"bg3", "d3", "eq", "poe", "rs3"} {
			if !strings.Contains(strings.Join(links, " "), "&game="+game) {
				t.Errorf("there is no question for %s", game)
			}
		}
		for _, link := range links {
			p.click(fmt.Sprintf(".shelf a[href=%q]", link))
			p.answers()
			p.click("#view-gallery")
		}
	})
}

func TestExports(t *testing.T) {
	onBoth(t, func(t *testing.T, p *tab) {
		p.open("#v=1&roll=d4")
		p.answers("2.5")
		for _, c := range []struct{ button, what, want string }{
			{"#copy-wiki", "Wiki text", `{| class="wikitable`},
			{"#copy-markdown", "Markdown", "25% |"},
			{"#copy-csv", "CSV", "3,0.25,0.5,0.75"},
		} {
			p.click("#export")
			if got := p.copied(c.button, c.what); !strings.Contains(got, c.want) {
				t.Errorf("%s lacks %q:\n%s", c.what, c.want, got)
			}
		}

		p.click("#export")
		var svg struct {
			XMLName xml.Name `xml:"svg"`
			Width   int      `xml:"width,attr"`
		}
		p.must(xml.Unmarshal(p.saved("#save-svg", "luck.svg"), &svg))
		p.click("#export")
		picture, err := png.Decode(bytes.NewReader(p.saved("#save-png", "luck.png")))
		p.must(err)
		size := picture.Bounds().Size()
		colours := map[[3]uint32]bool{}
		for x := range size.X {
			r, g, b, _ := picture.At(x, size.Y*2/3).RGBA()
			colours[[3]uint32{r, g, b}] = true
		}
		if size.X != 2*svg.Width || len(colours) < 2 {
			t.Errorf("the SVG is %d wide; the PNG is %v, with %d colours across its bars", svg.Width, size, len(colours))
		}
	})
}

func TestASlowQuestionCanBeStopped(t *testing.T) {
	const slow = "#v=1&roll=sum(20,+1..n)+>+n&ask=sweep&vary=n&over=10000..99999"
	onBoth(t, func(_ *testing.T, p *tab) {
		p.open("#v=1&roll=d6")
		p.answers() // the engine has loaded
		p.follow(slow)
		p.click("#stop")
		p.sees("#message", "Stopped")
		p.click("#again")
		p.sees("#stop")
		p.press(kb.Escape)
		p.sees("#message", "Stopped")

		// The page takes keys while it works, and the new question ends the old.
		p.click("#again")
		p.sees("#stop")
		p.fill("#over", "1..3")
		p.fill("#roll-0", "d8 > n")
		p.answers("87.5%", "62.5%")
	})
}
