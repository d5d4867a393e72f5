package plot

import (
	"cmp"
	"math"
	"strings"

	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/render/scale"
	"github.com/luck/luck/internal/render/scene"
	"github.com/luck/luck/internal/report"
)

// Spacing within a tree, in pixels.
const (
	fork    = 30 // the curved part of a branch
	padding = 8  // around the text of a box
)

// level is the layout of the nodes at one depth of a tree.
type level struct {
	chance float64 // the width of the straight part of a branch, which bears its chance
	box    float64
	least  float64 // the narrowest box that still reads
	left   float64 // of the boxes
}

// tree draws branches from left to right, each as thick as it is likely. A tree
// too deep for the width becomes an indented outline.
func (c *canvas) tree(chart *report.Tree) {
	nodes := scale.Flatten(chart)
	if len(nodes) == 0 {
		return
	}
	c.begin(cmp.Or(chart.Title, "How the answer arises"))
	levels := c.levels(nodes)
	if levels != nil {
		c.branches(nodes, levels)
	} else {
		c.outline(nodes)
	}
}

// details returns the lines under the label of n.
func details(n scale.Node) []string {
	var lines []string
	mean := n.MeanText()
	if mean != "" && mean != n.Label && mean != "mean "+n.Label {
		lines = append(lines, mean)
	}
	if n.Leaf && n.Depth > 1 && !n.Overall.Figure.Missing() {
		lines = append(lines, digits.Cell(n.Overall)+" of all")
	}
	return lines
}

// levels shares the width among the depths of a tree, or returns nil if it
// is not enough.
func (c *canvas) levels(nodes []scale.Node) []level {
	var levels []level
	for _, n := range nodes {
		if n.Depth == len(levels) {
			levels = append(levels, level{})
		}
		l := &levels[n.Depth]
		label, detail := c.strong.Measure().Width(n.Label), c.plain.Measure().Widest(details(n))
		l.box, l.least = max(l.box, max(label, detail)+2*padding), max(l.least, max(min(label, 90), detail)+2*padding)
		if n.Depth > 0 {
			l.chance = max(l.chance, c.width(digits.Cell(n.Chance))+10)
		}
	}
	spare, wanted := c.right-c.left+fork, 0.0
	for _, l := range levels {
		spare, wanted = spare-fork-l.chance-l.least, wanted+l.box-l.least
	}
	if spare < 0 {
		return nil
	}
	stretch := min(max(spare-wanted, 0)/float64(max(len(levels)-1, 1)), 70)
	x := c.left
	for i := range levels {
		l := &levels[i]
		if wanted > spare {
			l.box = l.least + (l.box-l.least)*spare/wanted
		}
		l.left = x + l.chance
		x = l.left + l.box + fork + stretch
	}
	return levels
}

func (c *canvas) branches(nodes []scale.Node, levels []level) {
	labels, lines := make([][]string, len(nodes)), 0
	for i, n := range nodes {
		if n.Label != "" {
			labels[i] = c.strong.Measure().Wrap(n.Label, levels[n.Depth].box-2*padding, 3)
		}
		lines = max(lines, len(labels[i])+len(details(n)))
	}
	// Each leaf has a row, and each fork stands midway between its branches.
	pitch := float64(lines)*lineHeight + padding + 12
	first, last := make([]float64, len(nodes)), make([]float64, len(nodes))
	for i, n := range nodes {
		if n.Leaf {
			first[i], last[i] = c.y+pitch/2, c.y+pitch/2
			c.y += pitch
		}
	}
	middle := func(i int) float64 { return (first[i] + last[i]) / 2 }
	for i := len(nodes) - 1; i > 0; i-- {
		first[nodes[i].Parent] = middle(i)
		if nodes[i].Last {
			last[nodes[i].Parent] = middle(i)
		}
	}
	for i, n := range nodes[1:] {
		from, to := levels[n.Depth-1], levels[n.Depth]
		y, thickness := middle(i+1), thickness(n, 9)
		curve := bend(scene.Point{X: from.left + from.box, Y: middle(n.Parent)}, scene.Point{X: to.left - to.chance, Y: y})
		c.stroke(hue(0), thickness, nil, append(curve, scene.Point{X: to.left, Y: y})...)
		c.text(digits.Cell(n.Chance), to.left-5, y-thickness/2-8, scene.End, c.ink)
	}
	for i, n := range nodes {
		l, extra := levels[n.Depth], details(n)
		half := (float64(max(len(labels[i])+len(extra), 1))*lineHeight + padding) / 2
		b := scene.Box{Left: l.left, Top: middle(i) - half, Right: l.left + l.box, Bottom: middle(i) + half}
		c.fill(c.panel, b.Corners())
		y := b.Top + (padding+lineHeight)/2
		for _, line := range labels[i] {
			c.Texts = append(c.Texts, scene.Text{Point: scene.Point{X: b.Left + padding, Y: y}, Text: line, Font: c.strong, Ink: c.ink})
			y += lineHeight
		}
		for _, line := range extra {
			c.text(line, b.Left+padding, y, scene.Start, c.muted)
			y += lineHeight
		}
		c.hover(b, append([]string{n.Label}, extra...)...)
	}
}

// thickness returns the width of the line to n, which is 1 more than most if n is certain.
func thickness(n scale.Node, most float64) float64 {
	p := n.Overall.Figure.Float()
	if p > 0 {
		return 1 + most*min(p, 1)
	}
	return 1
}

// bend returns an S-shaped curve that leaves and arrives level.
func bend(from, to scene.Point) []scene.Point {
	const steps = 24
	curve := make([]scene.Point, steps+1)
	for i := range curve {
		t := float64(i) / steps
		across := 1.5*t*(1-t) + t*t*t // a cubic Bézier with both handles halfway
		curve[i] = scene.Point{X: from.X + (to.X-from.X)*across, Y: from.Y + (to.Y-from.Y)*t*t*(3-2*t)}
	}
	return curve
}

func (c *canvas) outline(nodes []scale.Node) {
	deepest := 1
	for _, n := range nodes {
		deepest = max(deepest, n.Depth)
	}
	indent := min(22, (c.right-c.left)/2/float64(deepest))
	starts, bottoms := make([]float64, len(nodes)), make([]float64, len(nodes))
	c.rule(c.grid, c.left, c.y, c.right, c.y)
	c.y += 8
	for i, n := range nodes {
		x, top := c.left+indent*float64(n.Depth), c.y
		label, chance := n.Label, digits.Cell(n.Chance)
		if chance != "" {
			label = chance + ": " + label
		}
		for _, line := range c.strong.Measure().Wrap(label, c.right-x, 3) {
			c.Texts = append(c.Texts, scene.Text{Point: scene.Point{X: x, Y: c.y + lineHeight/2}, Text: line, Font: c.strong, Ink: c.ink})
			c.y += lineHeight
		}
		c.paragraph(strings.Join(details(n), "; "), x, scene.Start)
		starts[i], bottoms[i] = x, c.y
		if n.Parent >= 0 {
			stem, y := math.Round(starts[n.Parent]+indent/4), top+lineHeight/2
			c.stroke(hue(0), thickness(n, 3), nil, scene.Point{X: stem, Y: bottoms[n.Parent] + 1}, scene.Point{X: stem, Y: y}, scene.Point{X: max(x-4, stem), Y: y})
		}
		c.hover(scene.Box{Left: x, Top: top, Right: c.right, Bottom: c.y}, append([]string{label}, details(n)...)...)
		c.y += 8
	}
}
