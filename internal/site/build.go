// Package site builds the static site, and serves it for development and tests.
package site

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"backoffplanner/internal/draft"
	"backoffplanner/internal/ui"
)

// Budget is the most that the whole site may weigh, in gzipped bytes.
const Budget = 2_500_000

// Build makes the site from the checkout at root.
func Build(root string) (Files, error) {
	wasm, err := compile(root)
	if err != nil {
		return nil, err
	}
	goroot, err := goTool(root, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	glue, err := os.ReadFile(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	notices, err := licenceNotices(root, goroot)
	if err != nil {
		return nil, err
	}
	sources, err := readFiles(os.DirFS(filepath.Join(root, "web")))
	if err != nil {
		return nil, err
	}
	sources["app.wasm"], sources["wasm_exec.js"], sources["licenses.txt"] = wasm, glue, notices
	return assemble(sources), nil
}

func readFiles(dir fs.FS) (Files, error) {
	names, err := fs.Glob(dir, "*.*")
	files := Files{}
	for _, name := range names {
		if files[name], err = fs.ReadFile(dir, name); err != nil {
			break
		}
	}
	return files, err
}

// assemble fills in the sources' {{placeholders}}. The program's files are named
// by version, so that a page can never load those of another deployment. The
// style and boot script are inline, so that the first paint needs one request.
func assemble(sources Files) Files {
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		digest.Write(sources[name])
	}
	version := hex.EncodeToString(digest.Sum(nil))[:12]
	fill := func(name string, pairs ...string) string {
		return strings.NewReplacer(append(pairs, "{{version}}", version)...).Replace(string(sources[name]))
	}
	style := fill("page.css") + fill("results.css") + fill("chart.css")
	boot := fill("boot.js", "{{example}}", draft.Example().Link())
	files := Files{
		"index.html": []byte(fill("index.html",
			"{{style}}", style, "{{style-hash}}", cspHash(style), "{{boot}}", boot, "{{boot-hash}}", cspHash(boot),
			"{{page}}", ui.Prerender(), "{{help}}", fill("help.html"))),
		"sw.js":                    []byte(fill("sw.js")),
		"app-" + version + ".wasm": sources["app.wasm"],
		"go-" + version + ".js":    sources["wasm_exec.js"],
	}
	for _, name := range []string{"icon.svg", "icon.png", "manifest.webmanifest", "licenses.txt"} {
		files[name] = sources[name]
	}
	return files
}

// cspHash is of the text as a browser sees it, whose line ends are always LF.
func cspHash(text string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
