package dialect_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"backoffplanner/internal/dialect"
)

var update = flag.Bool("update", false, "rewrite the table in the manual")

func libraryTable() string {
	var table strings.Builder
	table.WriteString("| Library | `lib` | Version | Checked | Parameters and defaults | Timeout per attempt |\n|---|---|---|---|---|---|\n")
	for _, library := range dialect.All() {
		var params []string
		for _, param := range library.Params {
			text := "`" + param.Name + "`"
			if param.Required {
				text += " required"
			} else if param.Default != "" {
				text += " " + param.Default
			}
			params = append(params, text)
		}
		fmt.Fprintf(&table, "| %s | `%s` | %s | %s | %s | %s |\n",
			library.Name, library.ID, library.Version, library.Checked, strings.Join(params, ", "), cmp.Or(library.TimeoutName, "none"))
	}
	return table.String()
}

func TestManualListsTheDefinitions(t *testing.T) {
	const path = "../../web/docs/libraries.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(page), "| Library |")
	_, after, _ := strings.Cut(rest, "\n\n")
	fresh := before + libraryTable() + "\n" + after
	if *update {
		if err := os.WriteFile(path, []byte(fresh), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if fresh != string(page) {
		t.Error("the table of libraries is stale: run go test ./internal/dialect -run Manual -update")
	}
}
