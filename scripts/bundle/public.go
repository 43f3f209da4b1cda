package bundle

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// publicFolders hold what a game brings for browsers.
var publicFolders = []string{"assets", "client"}

// StatPublic finds a file that anyone may read: a plain one that is not Lua, not
// hidden, and not reached through a link, which could lead to the rules.
func StatPublic(folder fs.FS, name string) (info fs.FileInfo, err error) {
	// Backups such as game.lua~ are rules too. Windows reads \ and : as more than a name.
	if !fs.ValidPath(name) || strings.Contains(strings.ToLower(path.Base(name)), ".lua") || strings.ContainsAny(name, `\:`) {
		return nil, fs.ErrNotExist
	}
	reached := ""
	for part := range strings.SplitSeq(name, "/") {
		reached = path.Join(reached, part)
		if info, err = fs.Lstat(folder, reached); err != nil || Ignored(part) || info.Mode()&fs.ModeSymlink != 0 {
			return nil, fs.ErrNotExist
		}
	}
	if !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	return info, nil
}

// PublicFiles lists, in order, the files of assets/ and client/ that StatPublic finds.
func PublicFiles(folder fs.FS) (names []string) {
	_ = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".": // what cannot be read cannot be served
		case entry.IsDir() && (Ignored(entry.Name()) || !inPublicFolder(name)):
			return fs.SkipDir
		case inPublicFolder(path.Dir(name)):
			if _, err := StatPublic(folder, name); err == nil {
				names = append(names, name)
			}
		}
		return nil
	})
	return names
}

func inPublicFolder(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return slices.Contains(publicFolders, top)
}
