package host

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// HelpFile in a game's zip has the nodes of each help, by its Markdown. A parser would add a tenth to the engine.
const HelpFile = "help-nodes.json"

// folder is one version of a game, as a pack carries it: a zip of its rules, translations and help.
type folder struct {
	zipped []byte
	bundle *bundle.Bundle
	words  *bundle.Words
	// helpNodes is what HelpFile holds.
	helpNodes map[string][]any
	// rules is nil if they do not load, and problem then says why.
	rules   *game.Rules
	problem error
}

// openFolder takes the game's id from the zip's comment.
func openFolder(zipped []byte) (*folder, error) {
	files, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	if err != nil {
		return nil, err
	}
	f := &folder{zipped: zipped, words: bundle.LoadWords(files, nil)}
	help, err := fs.ReadFile(files, HelpFile)
	if err := errors.Join(err, json.Unmarshal(help, &f.helpNodes)); err != nil {
		return nil, err
	}
	f.bundle, err = bundle.Load(files.Comment, files)
	if err != nil {
		return nil, err
	}
	f.rules, err = game.LoadStored(f.bundle, game.DefaultLimits())
	if err != nil {
		f.problem = errors.New(game.Report(err))
	}
	return f, nil
}

func (f *folder) info() game.Info {
	info := f.rules.CurrentInfo()
	info.Help, info.Edition = len(f.words.Help) > 0, f.words.Edition
	return info
}
