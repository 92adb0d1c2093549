package snippets

import (
	"encoding/json"
	"os"
	"testing"

	"snippets/record"
)

// drivers is filled by a generated file.
var drivers = map[string]func(*testing.T) []record.Run{}

func TestDrive(t *testing.T) {
	runs := map[string][]record.Run{}
	for name, drive := range drivers {
		runs[name] = drive(t)
	}
	report, err := json.Marshal(runs)
	if err == nil {
		err = os.WriteFile("runs.json", report, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}
