// Command relay passes each message to all sockets of a room, and knows no game.
// It is the floor under any server on gorilla/websocket.
package main

import (
	"log"
	"net/http"
	"os"
	"sync"

	"github.com/gorilla/websocket"
)

type room struct {
	mutex   sync.Mutex
	sockets []*websocket.Conn
}

func (r *room) serve(socket *websocket.Conn) {
	defer socket.Close()
	r.mutex.Lock()
	r.sockets = append(r.sockets, socket)
	err := socket.WriteMessage(websocket.TextMessage, []byte("joined"))
	r.mutex.Unlock()
	for err == nil {
		var message []byte
		if _, message, err = socket.ReadMessage(); err != nil {
			return
		}
		r.mutex.Lock()
		for _, to := range r.sockets {
			_ = to.WriteMessage(websocket.TextMessage, message) // its own reader sees it fail
		}
		r.mutex.Unlock()
	}
}

func main() {
	var rooms sync.Map
	upgrader := websocket.Upgrader{ReadBufferSize: 512, WriteBufferPool: &sync.Pool{}}
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Args[1], http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := upgrader.Upgrade(w, r, nil); err == nil {
			found, _ := rooms.LoadOrStore(r.URL.Path, &room{})
			go found.(*room).serve(socket)
		}
	})))
}
