package workbench

import (
	"context"
	"fmt"
	"hash/fnv"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/vm"
)

// otherFiles is what the workbench knows of a game's assets, translations and help. They are no
// part of the rules, so no save tells of them.
type otherFiles struct {
	// assets and words change with the names, sizes and times of those files.
	assets, words string
	problems      []Problem
}

// watchFiles looks at them now, and then in the background until the session closes.
func (s *session) watchFiles() {
	ctx, stop := context.WithCancel(context.Background())
	s.stopWatch, s.files = stop, s.lookAtFiles(otherFiles{})
	go func(last otherFiles) {
		for wait(ctx, lookAgain) {
			now := s.lookAtFiles(last)
			if now.assets == last.assets && now.words == last.words {
				continue
			}
			last = now
			s.bench.mutex.Lock()
			s.files = now
			s.tell()
			s.bench.mutex.Unlock()
		}
	}(s.files)
}

func (s *session) lookAtFiles(last otherFiles) otherFiles {
	now := last
	_ = s.bench.config.Games.Use(s.id, func(folder fs.FS) error { // a folder that is gone is a problem of its own
		now.assets, now.words = stamps(folder)
		if now.words != last.words {
			now.problems = problemsOfWords(folder)
		}
		return nil
	})
	return now
}

func stamps(folder fs.FS) (assets, words string) {
	ofAssets, ofWords := fnv.New64a(), fnv.New64a()
	_ = fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
			return nil //nolint:nilerr // what cannot be read is as good as absent
		case entry.IsDir() && bundle.Ignored(entry.Name()):
			return fs.SkipDir
		}
		sum := ofAssets
		if bundle.IsWordFile(path) {
			sum = ofWords
		} else if !strings.Contains("/"+path, "/assets/") {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			fmt.Fprintln(sum, path, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return fmt.Sprintf("%x", ofAssets.Sum64()), fmt.Sprintf("%x", ofWords.Sum64())
}

// problemsOfWords lists the files that do not load, and the translations that are not used.
func problemsOfWords(folder fs.FS) (problems []Problem) {
	words := bundle.LoadWords(folder, nil)
	for _, mistake := range words.Mistakes {
		place := Place{File: mistake.File, Line: mistake.Line, Source: []string{}, FirstLine: mistake.Line}
		if _, info, err := bundle.FindPublic(folder, mistake.File); err == nil && info.Size() <= bundle.MaxLanguageBytes {
			content, _ := fs.ReadFile(folder, mistake.File) // the message stands without its excerpt
			place = placeInFile(content, vm.Position{File: mistake.File, Line: mistake.Line})
		}
		problems = append(problems, Problem{Kind: ProblemWords, Message: mistake.Message, Place: &place})
	}
	for _, code := range slices.Sorted(maps.Keys(words.Languages)) {
		language := words.Languages[code]
		for _, entry := range language.Entries {
			if flaw := entry.Flaw(code); flaw != "" {
				place := Place{File: language.File, Line: entry.Line, Source: []string{}, FirstLine: entry.Line}
				problems = append(problems, Problem{Kind: ProblemPlayWarning, Message: flaw, Place: &place})
			}
		}
	}
	return problems
}
