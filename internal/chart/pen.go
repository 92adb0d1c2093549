package chart

import "strconv"

// Pen draws an SVG path in the values of two scales.
type Pen struct {
	x, y Scale
	path []byte
}

// Pen starts a new path on the chart's scales.
func (c *Chart) Pen() *Pen { return &Pen{x: c.X, y: c.Y, path: make([]byte, 0, 256)} }

// Add makes what a pen drew into a series.
func (c *Chart) Add(name string, style Style, pen *Pen) {
	if len(pen.path) > 0 {
		c.Series = append(c.Series, Series{name, style, string(pen.path)})
	}
}

func place(s Scale, value float64) int { return int(s.At(value)*Size + 0.5) }

func (p *Pen) write(command byte, numbers ...int) {
	p.path = append(p.path, command)
	for i, n := range numbers {
		if i > 0 {
			p.path = append(p.path, ' ')
		}
		p.path = strconv.AppendInt(p.path, int64(n), 10)
	}
}

// To continues the line to a point, or starts it there.
func (p *Pen) To(x, y float64) {
	command := byte('L')
	if len(p.path) == 0 {
		command = 'M'
	}
	p.write(command, place(p.x, x), place(p.y, y))
}

// Segment draws a line on its own. From a point to itself it is a dot.
func (p *Pen) Segment(x0, y0, x1, y1 float64) {
	p.write('M', place(p.x, x0), place(p.y, y0))
	p.write('L', place(p.x, x1), place(p.y, y1))
}

// Box draws a rectangle, wide enough to be seen.
func (p *Pen) Box(x0, y0, x1, y1 float64) {
	const narrowest = 6
	left := min(place(p.x, x0), Size-narrowest)
	p.write('M', left, place(p.y, y0))
	p.write('H', max(place(p.x, x1), left+narrowest))
	p.write('V', place(p.y, y1))
	p.write('H', left)
	p.write('Z')
}

// Steps draws values that each hold for width, from 0 to the start of the last.
func (p *Pen) Steps(values []float64, width float64) {
	for i, value := range values {
		if i == 0 || place(p.y, value) != place(p.y, values[i-1]) {
			if i > 0 {
				p.To(float64(i)*width, values[i-1])
			}
			p.To(float64(i)*width, value)
		}
	}
}
