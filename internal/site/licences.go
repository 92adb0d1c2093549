package site

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// licenceNotices joins the licence of the project, of Go and of each module in the program.
func licenceNotices(root, goroot string) ([]byte, error) {
	listed, err := goTool(root, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.SplitSeq(listed, "\n")))
	var notices bytes.Buffer
	for _, module := range append([]string{"Backoff Planner\t" + root, "The Go runtime and standard library\t" + goroot}, modules...) {
		title, dir, _ := strings.Cut(module, "\t")
		licences, _ := filepath.Glob(filepath.Join(dir, "LICENSE*"))
		if len(licences) == 0 {
			return nil, fmt.Errorf("no licence file for %s", title)
		}
		others, _ := filepath.Glob(filepath.Join(dir, "NOTICE*"))
		fmt.Fprintf(&notices, "==== %s ====\n\n", title)
		for _, path := range append(licences, others...) {
			text, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&notices, "%s\n\n", bytes.TrimSpace(text))
		}
	}
	return notices.Bytes(), nil
}
