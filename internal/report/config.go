package report

import (
	"backoffplanner/internal/plan"
)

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
	s.Table = sideBySide("Totals", column{"Your policy", "", totals(main)}, column{"As written", "written.", totals(c.Timing)})
	return s
}
