package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestAPlayerLeavesACommentOnAPhone(t *testing.T) {
	t.Parallel()
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"coin/game.lua": halltest.CommentedGame}), nil)
	ann := onPhone(browser.Start(t), hall.URL, "Ann")
	ann.Press("Play bots")
	ann.Await(".ask", "Heads")
	equal(t, "the button in a running game", ann.Has(".comment", ""), false)
	ann.Press("Heads")
	ann.Await(".comment", "")
	ann.Photograph("comment-offered")
	ann.Press("Leave a comment")
	ann.Type("textarea", "Too short")
	look(ann, "comment")
	ann.Press("Send")
	ann.Await(".toast", "Your comment is saved")

	ann.Leave(`location.search = "lang=zh"`)
	ann.Press("留下评论")
	equal(t, "the earlier comment", ann.Read("textarea", "value"), "Too short")
	ann.Photograph("comment-zh")
}
