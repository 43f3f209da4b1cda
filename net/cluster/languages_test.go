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
	r.start(1)
	laterGames := halltest.Games(t, files)
	r.add(laterGames)
	r.awaitWhole()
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
	atEdge := players[1]
	if players[0].You[0] != 1 {
		players[0], players[1] = players[1], players[0]
	}
	for i, c := range players {
		until(c, func() bool { return len(c.Asks) > 0 && c.Asks[0].Prompt == []string{"请施法", "请出招"}[i] })
		same(t, "the refusal", fmt.Sprint(c.Answer(ctx, c.Asks[0].ID, 2)), "哑弹没有效果")
		same(t, "the answer", c.Answer(ctx, c.Asks[0].ID, 1), nil)
		if i > 0 {
			break
		}
		t.Log("a new translation reaches the node with the hall first, and the other later")
		reworded := strings.NewReplacer("请施法", "请出招", "闪电", "雷击").Replace(files["cast/lang/zh.json"])
		before := atEdge.Games[0].Edition
		halltest.Write(t, filepath.Join(r.games, "cast/lang/zh.json"), reworded)
		until(atEdge, func() bool { return atEdge.Games[0].Edition != before })
		halltest.Write(t, filepath.Join(laterGames, "cast/lang/zh.json"), reworded)
		for _, c := range players {
			until(c, func() bool { return strings.Contains(fmt.Sprint(c.View), "雷击") })
		}
	}
}
