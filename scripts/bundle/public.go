package bundle

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// publicFolders hold what a game brings for browsers.
var publicFolders = []string{"assets", "client"}

// packAssets match the assets/ folders of expansions, such as packs/storm/assets.
// Their pictures and sounds are served as if they were in the game's own.
var (
	packAssets   = []string{"*/assets", "*/*/assets"}
	mediaEndings = []string{".svg", ".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".mp3", ".ogg", ".wav", ".m4a"}
)

// FindPublic returns the path of the file that is served under a name.
func FindPublic(folder fs.FS, name string) (string, fs.FileInfo, error) {
	info, err := statPublic(folder, name)
	if asset, isAsset := strings.CutPrefix(name, "assets/"); err != nil && isAsset && isMedia(name) {
		for _, pack := range packFolders(folder) {
			if info, err := statPublic(folder, pack+"/"+asset); err == nil {
				return pack + "/" + asset, info, nil
			}
		}
	}
	return name, info, err
}

// statPublic finds a file that anyone may read: a plain one that is not Lua, not
// hidden, and not reached through a link, which could lead to the rules.
func statPublic(folder fs.FS, name string) (info fs.FileInfo, err error) {
	// Backups such as game.lua~ are rules too. Windows reads \ and : as more than a name.
	if !fs.ValidPath(name) || strings.Contains(strings.ToLower(path.Base(name)), ".lua") || strings.ContainsAny(name, `\:`) {
		return nil, fs.ErrNotExist
	}
	reached := ""
	for part := range strings.SplitSeq(name, "/") {
		reached = path.Join(reached, part)
		info, err = fs.Lstat(folder, reached)
		if err != nil || Ignored(part) || info.Mode()&fs.ModeSymlink != 0 {
			return nil, fs.ErrNotExist
		}
	}
	if !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	return info, nil
}

// PublicFiles returns the path of each file that FindPublic finds, by its name.
func PublicFiles(folder fs.FS) map[string]string {
	paths := map[string]string{}
	for _, top := range slices.Concat(publicFolders, packFolders(folder)) {
		_ = fs.WalkDir(folder, top, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && Ignored(entry.Name()) {
				return fs.SkipDir
			}
			name := path.Base(top) + file[len(top):]
			// What cannot be read cannot be served.
			if _, err := statPublic(folder, file); err == nil && paths[name] == "" && isPublic(file) {
				paths[name] = file
			}
			return nil
		})
	}
	return paths
}

func packFolders(folder fs.FS) (found []string) {
	for _, pattern := range packAssets {
		matches, _ := fs.Glob(folder, pattern) // fails only for a bad pattern
		found = append(found, slices.DeleteFunc(matches, inPublicFolder)...)
	}
	return found
}

func isPublic(name string) bool {
	return inPublicFolder(path.Dir(name)) || strings.Contains(name, "/assets/") && isMedia(name)
}

func isMedia(name string) bool { return slices.Contains(mediaEndings, strings.ToLower(path.Ext(name))) }

func inPublicFolder(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return slices.Contains(publicFolders, top)
}
