package cluster

import "github.com/moonhall/moonhall/engine/director"

var direct = operation("direct", func(h *holder, command director.Command) (string, error) { return h.hall.Direct(command) })

// Direct is engine.Engine's.
func (n *Node) Direct(command director.Command) (id string, err error) { return direct(n, command) }
