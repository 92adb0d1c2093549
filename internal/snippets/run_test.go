//go:build snippets

package snippets

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// workspace is a temporary copy of one language's folder of testdata.
type workspace struct {
	*testing.T
	dir string
}

func newWorkspace(t *testing.T, language string) workspace {
	t.Helper()
	w := workspace{t, t.TempDir()}
	if err := os.CopyFS(w.dir, os.DirFS(filepath.Join("testdata", language))); err != nil {
		t.Fatal(err)
	}
	return w
}

func (w workspace) write(name, text string) {
	w.Helper()
	path := filepath.Join(w.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		w.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		w.Fatal(err)
	}
}

func (w workspace) read(name string) []byte {
	w.Helper()
	data, err := os.ReadFile(filepath.Join(w.dir, name))
	if err != nil {
		w.Fatal(err)
	}
	return data
}

func (w workspace) run(program string, arguments ...string) []byte {
	w.Helper()
	var errs bytes.Buffer
	command := exec.CommandContext(w.Context(), program, arguments...)
	command.Dir, command.Stderr = w.dir, &errs
	output, err := command.Output()
	if err != nil {
		w.Fatalf("%s: %v\n%s%s", command, err, output, &errs)
	}
	return output
}

func TestGo(t *testing.T) {
	w, snippets := newWorkspace(t, "go"), snippetsIn("go")
	var imports, entries strings.Builder
	for _, s := range snippets {
		w.write(s.name+"/snippet.go", s.Text)
		w.write(s.name+"/driver.go", string(w.read("_drivers/"+s.library.ID+".go")))
		imports.WriteString("import " + s.name + ` "snippets/` + s.name + "\"\n")
		entries.WriteString("drivers[\"" + s.name + "\"] = " + s.name + ".Drive\n")
	}
	w.write("drivers_test.go", "package snippets\n"+imports.String()+"func init() {\n"+entries.String()+"}\n")
	w.run("go", "mod", "tidy")
	w.run("go", "test", "-trimpath", "-count=1", ".")
	check(t, snippets, w.read("runs.json"))
}

func TestPython(t *testing.T) {
	w, snippets := newWorkspace(t, "python"), snippetsIn("python")
	for _, s := range snippets {
		w.write(s.name+".py", s.Text)
	}
	python := filepath.Join(w.dir, "env", "bin", "python")
	if _, err := exec.LookPath("micromamba"); err == nil {
		w.run("micromamba", append([]string{"create", "-y", "-p", "./env", "-c", "conda-forge"}, strings.Fields(string(w.read("requirements.txt")))...)...)
	} else {
		w.run("python3", "-m", "venv", "env")
		w.run(python, "-m", "pip", "install", "-r", "requirements.txt")
	}
	check(t, snippets, w.run(python, "drive.py"))
}

func TestJavaScript(t *testing.T) {
	w, snippets := newWorkspace(t, "javascript"), snippetsIn("javascript")
	for _, s := range snippets {
		w.write(s.name+".js", s.Text)
	}
	w.run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund")
	check(t, snippets, w.run("node", "drive.js"))
}
