package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// Files is the content of a flat directory, by file name.
type Files map[string][]byte

func gzipped(content []byte) []byte {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = writer.Write(content) // a buffer takes everything
	_ = writer.Close()
	return out.Bytes()
}

// GzippedSize is what a host that compresses at the usual level would send.
func (f Files) GzippedSize() int {
	size := 0
	for _, content := range f {
		size += len(gzipped(content))
	}
	return size
}

// Save writes the files into dir.
func (f Files) Save(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, content := range f {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// Handler serves the files as a good static host would: compressed, with ETags,
// and cached for long only if their names carry the version.
func (f Files) Handler() http.Handler {
	compressed, tags := Files{}, map[string]string{}
	for name, content := range f {
		compressed[name], tags[name] = gzipped(content), fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(content))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = "index.html"
		}
		content, found := f[name]
		if !found {
			http.NotFound(w, r)
			return
		}
		header := w.Header()
		header.Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
		header.Set("ETag", tags[name])
		header.Set("Vary", "Accept-Encoding")
		if header.Set("Cache-Control", "no-cache"); strings.Contains(name, "-") {
			header.Set("Cache-Control", "max-age=31536000, immutable")
		}
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			content = compressed[name]
			header.Set("Content-Encoding", "gzip")
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	})
}
