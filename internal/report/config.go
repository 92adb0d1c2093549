package report

import "backoffplanner/internal/plan"

func configSection(c *plan.Config, main *plan.Timing) Section {
	s := Section{Title: "Config for " + c.Target.Name, Code: &Code{c.Text, c.Language}}
	if len(c.Differences) == 0 {
		s.Answer = "This gives exactly your policy in " + c.Target.Name + "."
		return s
	}
	s.Answer = "This is the nearest that " + c.Target.Name + " comes to your policy."
	for _, difference := range c.Differences {
		s.Notes = append(s.Notes, Note{Code: "differs", Text: difference})
	}
	s.Table = sideBySide("Totals", []string{"Figure", "Your policy", "As written", "Difference"}, totals(main), totals(c.Timing), "written.")
	return s
}

// totals are the figures that tell two policies apart.
func totals(t *plan.Timing) []Figure {
	var kept []Figure
	for _, figure := range figures(t) {
		if figure.Name != "" {
			kept = append(kept, figure)
		}
	}
	return kept
}
