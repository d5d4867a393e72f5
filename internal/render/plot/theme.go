package plot

import (
	"math"
	"strconv"

	"github.com/luck/luck/internal/render/scene"
)

// theme is the inks and fonts that every chart shares.
type theme struct {
	paper, panel, grid, axis, muted, ink scene.Ink
	plain, strong, heading               scene.Font
}

func newTheme() theme {
	return theme{
		paper:   scene.Ink{Role: "paper", RGB: 0xffffff},
		panel:   scene.Ink{Role: "panel", RGB: 0xf1f4f7},
		grid:    scene.Ink{Role: "grid", RGB: 0xe3e7ec},
		axis:    scene.Ink{Role: "axis", RGB: 0x8a939e},
		muted:   scene.Ink{Role: "muted", RGB: 0x59626d},
		ink:     scene.Ink{Role: "ink", RGB: 0x1b2129},
		plain:   scene.Font{Size: 12},
		strong:  scene.Font{Size: 12, Bold: true},
		heading: scene.Font{Size: 16, Bold: true},
	}
}

// hue returns the colour of series i, from the palette that Okabe and Ito chose
// for readers with colour blindness.
func hue(i int) scene.Ink {
	palette := [...]uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9}
	i %= len(palette)
	return scene.Ink{Role: "s" + strconv.Itoa(i), RGB: palette[i]}
}

func faded(ink scene.Ink, transparency float64) scene.Ink {
	ink.Transparency = transparency
	return ink
}

// dash returns the line pattern of series i. There are five patterns and five
// markers to six colours, so thirty series differ.
func dash(i int) []float64 {
	return [...][]float64{nil, {8, 3}, {2.5, 2.5}, {10, 3, 2.5, 3}, {5, 5}}[i%5]
}

// marker draws the symbol of series i, with a rim that parts it from lines.
func (c *canvas) marker(i int, at scene.Point) {
	shape := [...]struct {
		radius  float64
		corners int
		turn    float64
	}{{3.4, 16, 0}, {4.3, 4, 0.125}, {4.8, 3, 0}, {4.4, 4, 0}, {4.8, 3, 0.5}}[i%5]
	c.fill(c.paper, scene.Regular(at, shape.radius+1.2, shape.corners, shape.turn))
	c.fill(hue(i), scene.Regular(at, shape.radius, shape.corners, shape.turn))
}

// lineKey returns the swatch of a series that is drawn as a line.
func (c *canvas) lineKey(i int, markers bool) func(scene.Point) {
	return func(p scene.Point) {
		c.stroke(hue(i), 2, dash(i), scene.Point{X: p.X - 14, Y: p.Y}, scene.Point{X: p.X + 14, Y: p.Y})
		if markers {
			c.marker(i, p)
		}
	}
}

// shade returns the colour a share of the way along a ramp. Ramps vary in
// lightness, so that they survive colour blindness and grey print.
func shade(ramp []uint32, share float64) scene.Ink {
	at := share * float64(len(ramp)-1)
	i := min(int(at), len(ramp)-2)
	var rgb uint32
	for shift := 0; shift < 24; shift += 8 {
		a, b := float64(ramp[i]>>shift&0xff), float64(ramp[i+1]>>shift&0xff)
		rgb |= uint32(math.Round(a+(b-a)*(at-float64(i)))) << shift
	}
	return scene.Ink{RGB: rgb}
}

// contrast returns black or white, whichever reads better on a colour.
func contrast(on scene.Ink) scene.Ink {
	linear := func(shift int) float64 { return math.Pow(float64(on.RGB>>shift&0xff)/255, 2.2) }
	if 0.2126*linear(16)+0.7152*linear(8)+0.0722*linear(0) > 0.2 {
		return scene.Ink{RGB: 0x000000}
	}
	return scene.Ink{RGB: 0xffffff}
}
