package client_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/wire"
)

func keysOf(t reflect.Type) map[string]bool {
	keys := map[string]bool{}
	for _, field := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
			keys[key] = true
		}
	}
	return keys
}

func TestMessageHasEveryFieldThatTheServerSends(t *testing.T) {
	var sent []reflect.Type
	for _, message := range wire.Messages {
		sent = append(sent, reflect.TypeOf(message))
	}
	for _, kind := range wire.RequestKinds {
		if kind.Reply != nil {
			sent = append(sent, reflect.TypeOf(kind.Reply))
		}
	}
	read := keysOf(reflect.TypeFor[client.Message]())
	for _, message := range sent {
		for key := range keysOf(message) {
			if !read[key] {
				t.Errorf("client.Message lacks %q of %v", key, message)
			}
		}
	}
}
