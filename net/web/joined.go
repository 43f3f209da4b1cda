package web

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

// serveJoined serves an embedded module or style sheet with all that it imports. A phone
// takes seconds to find a hundred files one after another. They are joined at the first
// request, so that the source needs no build step.
func serveJoined(entry string) http.HandlerFunc {
	joined := sync.OnceValues(func() ([]byte, error) { return join(entry, nil) })
	return func(w http.ResponseWriter, r *http.Request) {
		content, err := joined()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		serveBytes(w, r, entry, content)
	}
}

// join reads some files in the place of others, if instead names any.
func join(entry string, instead map[string]string) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Bundle: true, Format: api.FormatESModule, Charset: api.CharsetUTF8,
		MinifyWhitespace: true, // names stay, for the sake of stack traces
		Plugins:          []api.Plugin{{Name: "embedded", Setup: func(build api.PluginBuild) { readEmbedded(build, instead) }}},
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("cannot join %s: %s", entry, result.Errors[0].Text)
	}
	return result.OutputFiles[0].Contents, nil
}

func readEmbedded(build api.PluginBuild, instead map[string]string) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(wanted api.OnResolveArgs) (api.OnResolveResult, error) {
		if wanted.Kind == api.ResolveCSSURLToken {
			return api.OnResolveResult{Path: wanted.Path, External: true}, nil
		}
		name := path.Join(path.Dir(wanted.Importer), wanted.Path)
		return api.OnResolveResult{Path: cmp.Or(instead[name], name), Namespace: "embedded"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
		content, err := embedded.ReadFile(file.Path)
		return api.OnLoadResult{Contents: new(string(content)), Loader: api.LoaderDefault}, err
	})
}
