package records

import (
	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// maxCommentLength is in characters.
const maxCommentLength = 1000

var (
	errNotPlayed  = &game.Refusal{Code: wire.CodeNotFound, Message: "a comment is for a game that you played, once it is over"}
	errNoComments = &game.Refusal{Code: wire.CodeForbidden, Message: "this game does not take comments"}
)

// Comment returns what a player has told the designer of a game that is over, which may be "".
func (r *Records) Comment(writer account.Caller, gameID string) (string, error) {
	text, err := r.store.Playtests().Comment(gameID, writer.ID)
	return text, orIfMissing(err, errNotPlayed)
}

// SetComment replaces it. A blank text takes it back, even if the game no longer takes comments.
func (r *Records) SetComment(writer account.Caller, gameID, text string) (err error) {
	if names.Key(text) == "" { // nothing in it shows
		text = ""
	} else {
		if err := r.checkTakesComment(writer, gameID); err != nil {
			return err
		}
		if text, err = names.CleanLine("a comment", text, maxCommentLength); err != nil {
			return err
		}
	}
	return orIfMissing(r.store.Playtests().SetComment(gameID, writer.ID, text), errNotPlayed)
}

func (r *Records) checkTakesComment(writer account.Caller, gameID string) error {
	if _, err := r.Comment(writer, gameID); err != nil { // first, so that a stranger learns nothing of the game
		return err
	}
	recorded, err := r.store.Game(gameID)
	if err == nil && !r.library.TakesComments(recorded.Game) {
		return errNoComments
	}
	return orIfMissing(err, errNotPlayed)
}
