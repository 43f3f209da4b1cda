package cluster

import (
	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/hall"
)

var tellModerated = command("tell moderated", (*engine.HeldHall).TellModerated)

// TellModerated is engine.Engine's.
func (n *Node) TellModerated(told hall.Moderated) error { return tellModerated(n, told) }
