package raster

import (
	"io"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/render/scene"
)

// WritePNG refuses, which leaves the rasterizer and its fonts out of the
// WebAssembly build: a browser can make a PNG from the SVG.
func WritePNG(io.Writer, *scene.Scene) error {
	return fault.Inputf("this build cannot write png; use svg")
}
