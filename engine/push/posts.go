package push

import (
	"net/http"
	"regexp"
	"strings"
)

// Post is a message for a webhook. Its texts are shown as they are, and never as markup.
type Post struct {
	Title, Text string
	// Link is "" or an address under the webhook's page, and Label its text where a service needs one.
	Link, Label string
}

// chatFormat is how one service is spoken to.
type chatFormat struct {
	body func(Post) object
	// revoked knows the service's answer to a webhook whose secret is no longer good.
	revoked func(answer) bool
}

type object = map[string]any

// suppressEmbeds is Discord's flag against previews of links.
const suppressEmbeds = 1 << 2

var discord = chatFormat{
	body: func(p Post) object {
		content := "**" + forDiscord(p.Title) + "**\n" + forDiscord(p.Text)
		if p.Link != "" {
			content += "\n<" + p.Link + ">"
		}
		return object{"content": content, "allowed_mentions": object{"parse": []string{}}, "flags": suppressEmbeds}
	},
	revoked: func(a answer) bool { return a.status == http.StatusUnauthorized },
}

// discordMarkup has what can begin a style, a heading, a list, a link, a mention or an emoji.
var discordMarkup = regexp.MustCompile("[\\\\*_~`|<>#\\[\\]():/@-]")

func forDiscord(text string) string {
	// A backslash does not keep @everyone from being marked, but a zero-width space does.
	return strings.ReplaceAll(discordMarkup.ReplaceAllString(oneLine(text), `\$0`), "@", "@\u200b")
}

var slack = chatFormat{
	body: func(p Post) object {
		text := forSlack.Replace(oneLine(p.Title) + "\n" + oneLine(p.Text))
		blocks := []object{{"type": "section", "text": object{"type": "plain_text", "text": text, "emoji": false}}}
		if p.Link != "" {
			link := "<" + p.Link + "|" + forSlack.Replace(p.Label) + ">"
			blocks = append(blocks, object{"type": "section", "text": object{"type": "mrkdwn", "text": link, "verbatim": true}})
		}
		// Beside blocks, text is for the notification.
		return object{"text": text, "blocks": blocks, "mrkdwn": false, "unfurl_links": false, "unfurl_media": false}
	},
	revoked: func(a answer) bool { return a.status == http.StatusForbidden && a.words == "invalid_token" },
}

var forSlack = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
