package client

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/moonhall/moonhall/wire"
)

// Translations returns the texts of the Server's Language.
func (s Server) Translations(ctx context.Context) (all wire.Translations, err error) {
	err = s.Call(ctx, http.MethodGet, "/api/translations", "", nil, &all)
	return all, err
}

// Help returns how to play a game, in the Server's Language if it has that.
func (s Server) Help(ctx context.Context, game string) (help wire.Help, err error) {
	err = s.Call(ctx, http.MethodGet, "/api/games/"+url.PathEscape(game)+"/help", "", nil, &help)
	return help, err
}

func (s Server) header() http.Header {
	if s.Language == "" {
		return http.Header{}
	}
	return http.Header{"Accept-Language": {s.Language}}
}

// interpreter translates what one socket reads.
type interpreter struct {
	server Server
	all    wire.Translations
	game   string // of the room that the user is in
}

func (s Server) translatorOf(all wire.Translations, game any) wire.Translator {
	id, _ := game.(string)
	return s.Translate(all, id)
}

// translate says stale if the game in view has been translated anew, which takes a whole view.
func (in *interpreter) translate(raw []byte) (translated []byte, stale bool, err error) {
	var m wire.Object
	if err := json.Unmarshal(raw, &m); err != nil {
		return nil, false, err
	}
	switch m["type"] {
	case "welcome", "games":
		games, _ := m["games"].([]any)
		stale, err = in.refresh(games)
		if err != nil {
			return nil, false, err
		}
		for _, item := range games {
			game, _ := item.(wire.Object)
			in.server.translatorOf(in.all, game["id"]).Room(game)
		}
	case "room":
		room, _ := m["room"].(wire.Object)
		in.game, _ = room["game"].(string)
		in.server.translatorOf(in.all, in.game).Room(room)
	case "left":
		in.game = ""
	case "step", "error":
		in.server.translatorOf(in.all, in.game).Step(m)
	default:
		return raw, false, nil
	}
	translated, err = json.Marshal(m)
	return translated, stale, err
}

func (in *interpreter) refresh(games []any) (stale bool, err error) {
	if !slices.ContainsFunc(games, func(item any) bool {
		game, _ := item.(wire.Object)
		id, _ := game["id"].(string)
		edition, _ := game["edition"].(string)
		return edition != in.all.Editions[id]
	}) && in.all.Language != "" {
		return false, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), networkTimeout)
	defer cancel()
	before := in.all.Games[in.game]
	in.all, err = in.server.Translations(ctx)
	return !maps.Equal(before, in.all.Games[in.game]), err
}

// fetch is a GET whose reply, if games are translated, passes through translate first.
func (s Server) fetch(ctx context.Context, path, token string, reply any, translate func(wire.Translations, wire.Object)) error {
	if s.Translate == nil {
		return s.Call(ctx, http.MethodGet, path, token, nil, reply)
	}
	var sent wire.Object
	if err := s.Call(ctx, http.MethodGet, path, token, nil, &sent); err != nil {
		return err
	}
	all, err := s.Translations(ctx)
	if err != nil {
		return err
	}
	translate(all, sent)
	raw, _ := json.Marshal(sent) // it has just been read
	return json.Unmarshal(raw, reply)
}

func eachObject(list any, do func(wire.Object)) {
	items, _ := list.([]any)
	for _, item := range items {
		if object, ok := item.(wire.Object); ok {
			do(object)
		}
	}
}

// translateGames is for a list of descriptions, or of a user's games.
func (s Server) translateGames(idKey string) func(wire.Translations, wire.Object) {
	return func(all wire.Translations, reply wire.Object) {
		eachObject(reply["games"], func(game wire.Object) { s.translatorOf(all, game[idKey]).Room(game) })
	}
}

func (s Server) translateSteps(all wire.Translations, reply wire.Object) {
	eachObject(reply["steps"], s.translatorOf(all, reply["game"]).Step)
}
