//go:build js && wasm

// Command packed is the engine of a packed game, as WebAssembly. It only joins package host
// to net/web/worker/engine.js, which sets the global bridge before it runs this.
package main

import (
	"encoding/json"
	"errors"
	"log/slog"
	"syscall/js"

	"github.com/moonhall/moonhall/net/pack/host"
	"github.com/moonhall/moonhall/scheduler/mailbox"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

var bridge = js.Global().Get("bridge")

func main() {
	values, stored := map[string][]byte{}, bridge.Get("stored")
	for i := range stored.Length() {
		values[stored.Index(i).Index(0).String()] = bytesOf(stored.Index(i).Index(1))
	}
	opened, err := host.Open(bytesOf(bridge.Get("game")), storage{}, values, slog.Default())
	if err != nil {
		bridge.Call("fail", err.Error())
		return
	}
	// A function that JavaScript calls must not wait.
	orders := mailbox.New[js.Value]()
	bridge.Call("listen", js.FuncOf(func(_ js.Value, args []js.Value) any {
		orders.Post(args[0])
		return nil
	}))
	e := engine{host: opened}
	for {
		orders.Wait(nil, nil)
		for _, order := range orders.Take() {
			e.obey(order.Get("kind").String(), order.Get("id").Int(), order.Get("text").String())
		}
	}
}

type engine struct {
	host    *host.Host
	session *host.Session
}

// obey serves an Order of page/packed/engine.js. Its id names a socket, or the answer that is awaited.
func (e *engine) obey(kind string, id int, text string) {
	tell := func(message []byte) { bridge.Call("tell", id, string(message)) }
	answer := func(value any, err error) {
		if err != nil {
			value = map[string]wire.Error{"refusal": {Code: game.CodeInvalid, Message: err.Error()}}
		}
		encoded, _ := json.Marshal(value) // plain data
		tell(encoded)
	}
	if e.session == nil && (kind == "send" || kind == "rename") {
		answer(nil, errors.New("the game is not open"))
		return
	}
	switch kind {
	case "open":
		e.close()
		e.session = e.host.Connect(text, tell)
	case "close":
		e.close()
	case "send":
		e.session.Receive([]byte(text))
	case "translations":
		answer(e.host.Translations(text), nil)
	case "help":
		answer(e.host.Help(text), nil)
	case "export":
		answer(e.host.Export())
	case "rename":
		e.session.Rename(text, func(err error) { answer(struct{}{}, err) })
	}
}

func (e *engine) close() {
	if e.session != nil {
		e.session.Close()
		e.session = nil
	}
}

type storage struct{}

func (storage) Save(changes map[string][]byte) {
	var pairs []any
	for key, value := range changes {
		array := js.Null()
		if value != nil {
			array = js.Global().Get("Uint8Array").New(len(value))
			js.CopyBytesToJS(array, value)
		}
		pairs = append(pairs, []any{key, array})
	}
	saved := make(chan struct{})
	done := js.FuncOf(func(js.Value, []js.Value) any {
		close(saved)
		return nil
	})
	defer done.Release()
	bridge.Call("save", pairs).Call("then", done)
	<-saved
}

func bytesOf(array js.Value) []byte {
	copied := make([]byte, array.Length())
	js.CopyBytesToGo(copied, array)
	return copied
}
