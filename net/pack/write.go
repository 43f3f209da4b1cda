package pack

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// listing is the first line of offline.js, but for what stands round it.
type listing struct {
	Version string   `json:"version"`
	Files   []string `json:"files"`
}

const (
	listingFile   = "offline.js"
	beforeListing = "self.pack = "
)

// Write puts the site in a folder, which must be new, empty or an earlier pack. It removes
// nothing, as a game that began on that pack may need its pictures.
func (s Site) Write(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	if !mayReplace(root.FS()) {
		return fmt.Errorf("%s has other files in it; name a new folder with --out", folder)
	}
	for name, content := range s {
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(name, content, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// mayReplace passes over hidden files, such as a repository's own.
func mayReplace(folder fs.FS) bool {
	script, _ := fs.ReadFile(folder, listingFile)
	entries, err := fs.ReadDir(folder, ".")
	shown := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !strings.HasPrefix(entry.Name(), ".") })
	return err == nil && (!shown || bytes.HasPrefix(script, []byte(beforeListing)))
}

// list puts the names of the files ahead of the script that keeps them for use offline.
func (s Site) list(version string) {
	listed := listing{Version: version}
	for name := range s {
		if name != listingFile {
			listed.Files = append(listed.Files, name)
		}
	}
	slices.Sort(listed.Files)
	encoded, _ := json.Marshal(listed) // plain data
	s[listingFile] = fmt.Appendf(nil, "%s%s;\n%s", beforeListing, encoded, s[listingFile])
}
