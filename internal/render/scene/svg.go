package scene

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// SVG returns s as an SVG document that may also stand inline in a page with
// a strict content security policy: it has no style, script or id. Each
// ink with a role adds the class fill-ROLE or stroke-ROLE.
func (s *Scene) SVG() string {
	out := new(strings.Builder)
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;").Replace
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" class="chart" role="img" aria-label="%s" width="%s" height="%s" viewBox="0 0 %[2]s %[3]s"`+
		` font-family="Helvetica, Arial, Roboto, 'Liberation Sans', sans-serif" stroke-linejoin="round">`+"\n",
		escape(s.Title), length(s.Width), length(s.Height))
	for _, shape := range s.Shapes {
		fmt.Fprintf(out, "<path%s/>\n", shape.attributes())
	}
	for _, t := range s.Texts {
		fmt.Fprintf(out, "<text%s>%s</text>\n", t.attributes(), escape(t.Text))
	}
	for _, h := range s.Hovers {
		fmt.Fprintf(out, `<rect class="hover" x="%s" y="%s" width="%s" height="%s" fill-opacity="0"><title>%s</title></rect>`+"\n",
			length(h.Left), length(h.Top), length(h.Right-h.Left), length(h.Bottom-h.Top), escape(strings.Join(h.Lines, "\n")))
	}
	out.WriteString("</svg>\n")
	return out.String()
}

func (s Shape) attributes() string {
	points := make([]string, len(s.Points))
	for i, p := range s.Points {
		points[i] = length(p.X) + "," + length(p.Y)
	}
	text := ` d="M` + strings.Join(points, " ")
	if s.Stroke == 0 {
		text += `Z"` + s.Ink.attributes("fill")
	} else {
		text += `" fill="none"` + s.Ink.attributes("stroke") + ` stroke-width="` + length(s.Stroke) + `"`
	}
	if len(s.Dash) > 0 {
		text += ` stroke-dasharray="` + strings.Trim(fmt.Sprint(s.Dash), "[]") + `"`
	}
	if s.Crisp {
		text += ` shape-rendering="crispEdges"`
	}
	return text
}

func (t Text) attributes() string {
	s := fmt.Sprintf(` x="%s" y="%s" font-size="%s"`, length(t.X), length(t.Baseline()), length(t.Font.Size))
	if t.Font.Bold {
		s += ` font-weight="bold"`
	}
	switch t.Align {
	case Middle:
		s += ` text-anchor="middle"`
	case End:
		s += ` text-anchor="end"`
	}
	return s + t.Ink.attributes("fill")
}

// attributes applies i to the property "fill" or "stroke".
func (i Ink) attributes(property string) string {
	s := fmt.Sprintf(` %s="#%06x"`, property, i.RGB)
	if i.Transparency > 0 {
		s += fmt.Sprintf(` %s-opacity="%s"`, property, length(1-i.Transparency))
	}
	if i.Role != "" {
		s += fmt.Sprintf(` class="%s-%s"`, property, i.Role)
	}
	return s
}

func length(x float64) string {
	return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64)
}
