package rules

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/luck/luck/internal/fault"
)

// An Entry is a value of a YAML file, with the lines that hold it. An editor can
// so change one entry and keep every other line as it was typed: a file is the
// Above and the Lines of each entry in turn, and then the root's Below.
type Entry struct {
	Key   string   `json:"key,omitempty"`
	Kind  string   `json:"kind"` // text, list or map
	Text  string   `json:"text,omitempty"`
	Items []*Entry `json:"items,omitempty"`

	// Indent is that of the items, if each starts a line. Lines then holds the key
	// alone. Otherwise it holds the whole entry, and the items have no lines.
	Indent   *int     `json:"indent,omitempty"`
	Lines    []string `json:"lines,omitempty"`
	Above    []string `json:"above,omitempty"` // comments and blank lines
	Below    []string `json:"below,omitempty"`
	Comments string   `json:"comments,omitempty"` // those among Lines, on one line
}

// Outline returns the entries of a build, whatever they say. One with aliases, or
// with all its entries in braces, has them written out and has no lines.
func Outline(file, text string) (root *Entry, err error) {
	r := &reader{file: file}
	err = fault.Try(func() {
		n := r.document([]byte(text))
		r.pairs(n, "a build")
		lines := outliner(strings.Split(strings.TrimRight(text, "\r\n"), "\n"))
		root = outline(n)
		// YAML has more ways to end a line than a text box has.
		if anchored(n) || strings.ContainsAny(text, "\r\t\u0085\u2028\u2029") || !lines.isBlock(n, 0) {
			root.Indent = new(0)
			root.Above = slices.DeleteFunc(lines, func(line string) bool { return !isComment(line) })
			for i, item := range root.Items {
				item.Comments = strings.Join(comments(n.Content[2*i:2*i+2]...), " ")
			}
			return
		}
		end := lines.trim(0, len(lines))
		root.Below = lines[end:]
		lines.place(root, n, 0, end)
	})
	return root, err
}

func outline(n *yaml.Node) *Entry {
	switch n.Kind {
	case yaml.SequenceNode:
		e := &Entry{Kind: "list"}
		for _, item := range n.Content {
			e.Items = append(e.Items, outline(item))
		}
		return e
	case yaml.MappingNode:
		e := &Entry{Kind: "map"}
		for pair := range slices.Chunk(n.Content, 2) {
			item := outline(pair[1])
			item.Key = pair[0].Value
			e.Items = append(e.Items, item)
		}
		return e
	}
	if blank(n) {
		return &Entry{Kind: "text"}
	}
	return &Entry{Kind: "text", Text: n.Value}
}

func anchored(n *yaml.Node) bool { return n.Anchor != "" || slices.ContainsFunc(n.Content, anchored) }

// comments returns those that follow some values, or anything within them, on their lines.
func comments(nodes ...*yaml.Node) (all []string) {
	for _, n := range nodes {
		if n.LineComment != "" {
			all = append(all, strings.Join(strings.Fields(n.LineComment), " "))
		}
		all = append(all, comments(n.Content...)...)
	}
	return all
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

// An outliner is the lines of a file, which it counts from 0.
type outliner []string

// members returns the nodes of each item: its key and its value, or its value alone.
func members(n *yaml.Node) [][]*yaml.Node {
	if n.Kind == yaml.MappingNode {
		return slices.Collect(slices.Chunk(n.Content, 2))
	}
	return slices.Collect(slices.Chunk(n.Content, 1))
}

// isBlock reports whether each item of n starts a line, the first of them no earlier than from.
func (lines outliner) isBlock(n *yaml.Node, from int) bool {
	if len(n.Content) == 0 || n.Style&yaml.FlowStyle != 0 || n.Content[0].Line <= from {
		return false
	}
	return !slices.ContainsFunc(members(n), func(item []*yaml.Node) bool {
		line := lines[min(item[0].Line, len(lines))-1]
		return strings.HasPrefix(strings.TrimLeft(line, " ")+" ", "- ") != (n.Kind == yaml.SequenceNode)
	})
}

// trim returns where some lines end without their last comments and blank lines.
func (lines outliner) trim(from, to int) int {
	for to > from && (isComment(lines[to-1]) || strings.Trim(lines[to-1], " `") == "") {
		to--
	}
	return to
}

// place shares out some lines among the items of a block.
func (lines outliner) place(e *Entry, n *yaml.Node, from, to int) {
	items := members(n)
	first := lines[items[0][0].Line-1]
	e.Indent = new(len(first) - len(strings.TrimLeft(first, " ")))
	for i, nodes := range items {
		item, value, start, end := e.Items[i], nodes[len(nodes)-1], nodes[0].Line-1, to
		if i+1 < len(items) {
			end = lines.trim(start+1, items[i+1][0].Line-1)
		}
		item.Above, from = lines[from:start], end
		if lines.isBlock(value, start+1) {
			item.Lines, item.Comments = lines[start:start+1], strings.Join(comments(nodes[0]), " ")
			lines.place(item, value, start+1, end)
		} else {
			item.Lines, item.Comments = lines[start:end], strings.Join(comments(nodes...), " ")
		}
	}
}
