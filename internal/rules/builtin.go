package rules

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/luck/luck/games"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/words"
)

// Builtin returns the ids of the packs that are built in, sorted.
func Builtin() []string {
	files, _ := fs.Glob(games.Packs, "*.yaml") // the pattern is well formed
	for i, file := range files {
		files[i] = strings.TrimSuffix(file, ".yaml")
	}
	return files
}

// Load reads the built-in pack with the given id or title, in any letter case.
// Each call parses the pack, which takes a millisecond or two.
func Load(game string) (*Pack, error) {
	ids := Builtin()
	i := slices.Index(ids, words.Key(game))
	if i >= 0 {
		return loadBuiltin(ids[i])
	}
	var list []string
	for _, id := range ids {
		p, err := loadBuiltin(id)
		if err != nil || p.Is(game) {
			return p, err
		}
		list = append(list, id+" ("+p.Title+")")
	}
	return nil, fault.Inputf("unknown game %q; the games are %s, and %s loads another", game, words.List(list, "and"),
		fault.Typed("%s", fault.Option("pack").Set("FILE")).Or("%s", fault.Option("pack")))
}

func loadBuiltin(id string) (*Pack, error) {
	data, err := fs.ReadFile(games.Packs, id+".yaml")
	if err != nil {
		return nil, err
	}
	return parsePack(&Pack{file: "games/" + id + ".yaml", builtin: true}, data)
}
