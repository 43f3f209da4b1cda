package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/wire/lang"
)

// writeLanguage keeps every translation that the file has, and so leaves alone a game with a mistake.
func (c *checkCommand) writeLanguage(source bundle.Source, id string) error {
	dir, onDisk := source.(bundle.Dir)
	code := lang.Code(c.WriteLang)
	if !onDisk {
		return errors.New("--write-lang needs a game's folder")
	}
	if code == "" {
		return fmt.Errorf("--write-lang: %q is not a language's code, such as zh or pt-BR", c.WriteLang)
	}
	return source.Use(id, func(folder fs.FS) error {
		found := playtest.Check(id, folder, c.Limits)
		if len(found.Mistakes) > 0 {
			return fmt.Errorf("%s: mend this first: %s", id, game.Report(found.Mistakes[0]))
		}
		language := cmp.Or(bundle.LoadWords(folder, nil).Languages[code], &bundle.Language{File: bundle.LanguageFolder + "/" + code + ".json"})
		content, toDo := found.Texts.File(language.Entries)
		path := filepath.Join(dir.Path(id), language.File)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		// A full disk must not cost the translations that there are.
		if err := os.WriteFile(path+".new", content, 0o666); err != nil {
			return errors.Join(err, os.Remove(path+".new"))
		}
		if err := os.Rename(path+".new", path); err != nil {
			return err
		}
		fmt.Print(printable(fmt.Sprintf("wrote %s, with %d to translate\n", path, toDo)))
		return nil
	})
}
