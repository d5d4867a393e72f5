// Package formats lists the formats of combat log. A new one is a package beside
// this one, and an entry here.
package formats

import (
	"github.com/luck/luck/internal/combatlog"
	"github.com/luck/luck/internal/combatlog/everquest"
	"github.com/luck/luck/internal/combatlog/hittable"
	"github.com/luck/luck/internal/combatlog/warcraft"
)

// All returns a reader for each format. The table of hits stays last: any line
// with a cell "crit" passes for its header, so it must see only what stands above
// the first line of a game's log.
func All() []combatlog.Reader { return append(Games(), hittable.Reader{}) }

// Games returns the readers of the logs that games write.
func Games() []combatlog.Reader { return []combatlog.Reader{everquest.Reader{}, warcraft.Reader{}} }
