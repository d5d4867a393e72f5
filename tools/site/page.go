package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/luck/luck/internal/web"
	"github.com/luck/luck/tools/bundle"
)

const (
	indexFile = "index.html"
	// serviceFile is beside indexFile, since a service worker serves only its own folder.
	serviceFile   = "service-worker.js"
	serviceSource = "js/" + serviceFile
	// The scripts, the styles and the engine are in a folder that is named by this and their
	// hash. Whatever is cached on the way, a page then meets only the engine of its own build.
	buildPrefix = "luck-"
	editorName  = "rich-editor"
)

// lateEditor leaves the connection to the engine until that has first answered.
const lateEditor = `import { firstRest } from "./wasm.js";
await firstRest;
export const { richBox } = await import("./` + editorName + `.js");
`

// partFile does not end in .gz, or some hosts would unpack it.
func partFile(part int) string { return fmt.Sprintf("engine-%d.bin", part) }

// pageFiles returns the page. With a bundler, it is minified and has the rich editor, whose licences come too.
func pageFiles(bundler *bundle.Bundler) (files map[string][]byte, licences []byte, err error) {
	if files, err = bundle.Read(web.Page()); err != nil {
		return nil, nil, err
	}
	if files["js/wasm_exec.js"], err = goLoader(); err != nil || bundler == nil {
		return files, nil, err
	}
	if files["js/"+editorName+".js"], licences, err = bundler.Editor(); err != nil {
		return nil, nil, err
	}
	files[bundle.EditorFile] = []byte(lateEditor)
	styles := joinStyles(files)
	source := fstest.MapFS{}
	for name, data := range files {
		source[name] = &fstest.MapFile{Data: data}
	}
	minified, err := bundler.Minify(source, "js/main.js", "js/worker.js", styles)
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return isCode(name) && name != serviceSource })
	maps.Copy(files, minified)
	return files, licences, err
}

func isCode(name string) bool { return path.Ext(name) == ".js" || path.Ext(name) == ".css" }

// joinStyles has the page link to one style sheet, which imports the others, and returns its name.
func joinStyles(files map[string][]byte) string {
	const name = "css/all.css"
	link := regexp.MustCompile(`<link rel="stylesheet" href="([^"]+)">\s*`)
	files[indexFile] = link.ReplaceAllFunc(files[indexFile], func(tag []byte) (replacement []byte) {
		if files[name] == nil {
			replacement = []byte(`<link rel="stylesheet" href="` + name + "\">\n")
		}
		files[name] = fmt.Appendf(files[name], "@import \"../%s\";\n", link.FindSubmatch(tag)[1])
		return replacement
	})
	return name
}

// arrange returns the site: a page that is set to ask a worker, its engine, and its service worker.
func arrange(page map[string][]byte, engine [][]byte, parts []part) (map[string][]byte, error) {
	// page/js/engine-file.js reads this.
	type listing struct {
		File  string   `json:"file"`
		Size  int      `json:"size"`
		Soon  bool     `json:"soon"`
		Users []string `json:"users"`
	}
	var list []listing
	page = maps.Clone(page)
	for i, file := range engine {
		page[partFile(i)] = file
		list = append(list, listing{partFile(i), len(file), parts[i].soon, strings.Fields(parts[i].users)})
	}
	hash := sha256.New()
	hash.Write(line(list))
	for _, name := range slices.Sorted(maps.Keys(page)) {
		fmt.Fprintf(hash, "%s %x\n", name, sha256.Sum256(page[name]))
	}
	folder := fmt.Sprintf("%s%x/", buildPrefix, hash.Sum(nil)[:6])

	const server, link = `data-engine="server"`, "<link "
	index := string(page[indexFile])
	if !strings.Contains(index, server) || !strings.Contains(index, link) {
		return nil, errors.New(indexFile + " is not laid out as expected")
	}
	preload := fmt.Sprintf(`<link id="engine" rel="preload" as="fetch" crossorigin href="%s" data-parts="%s">`,
		folder+partFile(0), html.EscapeString(strings.TrimSpace(string(line(list)))))
	index = strings.Replace(index, server, `data-engine="worker"`, 1)
	index = strings.Replace(index, link, preload+"\n"+link, 1) // first, to get the connection that is open

	files := map[string][]byte{}
	for name, data := range page {
		switch {
		case name == indexFile || name == serviceSource:
		case isCode(name) || path.Ext(name) == ".bin":
			files[folder+name] = data
			index = strings.ReplaceAll(index, `="`+name+`"`, `="`+folder+name+`"`)
		default:
			files[name] = data
		}
	}
	// The service worker has the page within it: one that it fetched could be of another build.
	build, err := json.Marshal(map[string]any{"folder": folder, "files": slices.Sorted(maps.Keys(files)), "page": index})
	files[serviceFile] = fmt.Appendf(nil, "const BUILD = %s;\n\n%s", build, page[serviceSource])
	files[indexFile] = []byte(index)
	return files, err
}
