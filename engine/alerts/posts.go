package alerts

import (
	"fmt"
	"time"

	"github.com/moonhall/moonhall/engine/push"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
)

// sentences are those that the page gives its worker for a push.
var sentences = map[string]string{
	store.AlertTurn:      "It is your turn.",
	store.AlertReminder:  "It is still your turn.",
	store.AlertOffer:     "You have an offer to answer.",
	store.AlertEnd:       "The game is over.",
	store.AlertRematch:   "You are asked for a rematch.",
	wire.NoticeChallenge: "You are challenged to a game.",
	wire.NoticeTable:     "Your seat is ready.",
}

// postOf has nothing of the game's state or players, as others may read the channel.
func (a *Alerts) postOf(turn Turn, hook store.Webhook) push.Post {
	words := lang.Own(hook.Language)
	post := push.Post{Title: fmt.Sprintf("%.60s", a.config.Title(turn.Game, hook.Language)), Text: words.Plain(sentences[turn.Kind])}
	if turn.Remaining > 0 {
		post.Text = words.Format("{alert} Time left: {time}.", lang.Args{"alert": post.Text, "time": timeInWords(words, turn.Remaining)})
	}
	if hook.Page != "" {
		post.Link, post.Label = hook.Page+"#/room/"+turn.RoomID, words.Plain("Open the game")
	}
	return post
}

// TrialPost is for a user who wants to see that their webhook works.
func TrialPost(hook store.Webhook, siteName string) push.Post {
	return push.Post{Title: siteName, Text: lang.Own(hook.Language).Plain("Your alerts will appear here."), Link: hook.Page, Label: siteName}
}

func timeInWords(words lang.Translator, left time.Duration) string {
	minutes := int(left.Round(time.Minute).Minutes())
	args := lang.Args{"days": minutes / 60 / 24, "hours": minutes / 60 % 24, "minutes": minutes % 60, "seconds": int(left.Seconds())}
	switch {
	case left < 2*time.Minute:
		return words.Format("{seconds} s", args)
	case minutes < 60:
		return words.Format("{minutes} min", args)
	case minutes < 24*60 && minutes%60 == 0:
		return words.Format("{hours} h", args)
	case minutes < 24*60:
		return words.Format("{hours} h {minutes} min", args)
	case minutes/60%24 == 0:
		return words.Format("{days} d", args)
	}
	return words.Format("{days} d {hours} h", args)
}
