// Package chart lays out scales, ticks and shapes. It knows nothing of retries
// or of the DOM.
package chart

// Size is the width and the height of the space that paths are drawn in.
const Size = 1000

// Chart is ready to be drawn at any width.
type Chart struct {
	Title          string
	XTitle, YTitle string
	X, Y           Scale
	Series         []Series
	Marks          []Mark
	// Probes lists the points that can be hovered or stepped through.
	Probes func() []Probe
	// ByRow finds the nearest probe by height instead of from the left.
	ByRow bool
}

// Series is one named shape.
type Series struct {
	Name  string
	Style Style
	Path  string
}

// Style tells series apart by more than colour.
type Style string

// The styles.
const (
	Solid   Style = "solid"
	Pale    Style = "pale"
	Hollow  Style = "hollow"
	Outline Style = "outline"
	Line    Style = "line"
	Thin    Style = "thin"
	Dashed  Style = "dashed"
	Dots    Style = "dots"
)

// Mark is a labelled line across the chart, at a share of its width or height.
type Mark struct {
	Label      string
	At         float64
	Horizontal bool
}

// Probe is a point with its exact values, at shares of the width and height.
type Probe struct {
	X, Y float64
	Text string
}

// Nearest is the index of the probe closest to a point.
func (c *Chart) Nearest(probes []Probe, x, y float64) int {
	distance := func(p Probe) float64 {
		if c.ByRow {
			return max(p.Y-y, y-p.Y)
		}
		return max(p.X-x, x-p.X)
	}
	nearest := 0
	for i, p := range probes {
		if distance(p) < distance(probes[nearest]) {
			nearest = i
		}
	}
	return nearest
}
