package cluster_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/wire/lang"
)

func TestAGameIsTranslatedOnEveryNode(t *testing.T) {
	skipIfShort(t)
	r, files := newRig(t), halltest.Bilingual()
	r.games = halltest.Games(t, files)
	r.start(2)
	var players []*client.Client
	for _, node := range r.nodes {
		server, _ := client.At(node.URL)
		server.Language, server.Translate = "zh", lang.ForGame
		c, err := server.Connect(t.Context(), node.SignUp("/api/guest", object{"name": "Bolt"}).Token, client.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		if err := c.Do(t.Context(), "queue", client.Fields{"game": "cast"}); err != nil {
			t.Fatal(err)
		}
		players = append(players, c)
	}
	ctx, cancel := context.WithTimeout(t.Context(), halltest.Patience)
	defer cancel()
	until := func(c *client.Client, holds func() bool) {
		t.Helper()
		if err := c.Until(ctx, holds); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range players {
		until(c, func() bool { return c.View != nil })
	}
	if players[0].You[0] != 1 {
		players[0], players[1] = players[1], players[0]
	}
	for i, c := range players {
		until(c, func() bool { return len(c.Asks) > 0 && c.Asks[0].Prompt == []string{"请施法", "请出招"}[i] })
		same(t, "the refusal", fmt.Sprint(c.Answer(ctx, c.Asks[0].ID, 2)), "哑弹没有效果")
		same(t, "the answer", c.Answer(ctx, c.Asks[0].ID, 1), nil)
		if i == 0 {
			halltest.Write(t, filepath.Join(r.games, "cast/lang/zh.json"), strings.ReplaceAll(files["cast/lang/zh.json"], "请施法", "请出招"))
		}
	}
}
