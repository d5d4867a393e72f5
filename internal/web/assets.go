package web

import (
	"embed"
	"io"
	"io/fs"
	"net/http"
	"path"
)

// policy is the page's content security policy. index.html repeats it for hosts
// that send no headers, and there allows WebAssembly.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; " +
	"connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'"

//go:embed page
var embedded embed.FS

// Page returns the files of the page.
func Page() fs.FS {
	page, _ := fs.Sub(embedded, "page") // it fails only for a malformed name
	return page
}

func assets() http.Handler {
	files := http.FileServerFS(Page())
	// The system's own table of types is often wrong on Windows, and browsers
	// refuse a module or a style sheet of the wrong type.
	types := map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			refuse(w, http.StatusMethodNotAllowed, "questions go to /api/v1/COMMAND")
			return
		}
		if t, ok := types[path.Ext(r.URL.Path)]; ok {
			w.Header().Set("Content-Type", t)
		}
		w.Header().Set("Cache-Control", "no-cache")
		files.ServeHTTP(w, r)
	})
}

func document(contentType string, text func() string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { send(w, http.StatusOK, contentType, text()) }
}

func send(w http.ResponseWriter, status int, contentType, text string) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = io.WriteString(w, text) // it fails only if the client has left
}
