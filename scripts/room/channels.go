package room

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/world"
)

// The chat channels that every game has.
const (
	ChannelAll      = "all"
	ChannelWatchers = "watchers"
)

const maxChannels = 256

// channels holds who may read and write each. They are sorted, which hides when one was made.
type channels struct {
	*core
	list []channel
}

type channel struct {
	name        string
	read, write world.Seats
}

var channelKeys = []string{"read", "write"}

// set is room:channel(name, {read=, write=}). A list that is left out
// is the same as the other one, except that everyone reads "all".
func (cs *channels) set(L *lua.LState) int {
	c := channel{name: cs.world.CheckName(L, "room:channel")}
	if c.name == ChannelWatchers {
		L.RaiseError("the channel %q is the watchers' own; choose another name", c.name)
	}
	var err error
	f := cs.forms.Open("the channel", L.Get(3), channelKeys, &err)
	if c.name == ChannelAll {
		c.read = f.Seats("read", "read", cs.world.Everyone())
	} else {
		c.read = f.Seats("read", "read", f.Seats("write", "write", 0))
	}
	c.write = f.Seats("write", "write", c.read)
	f.Check(cs.publisher.Spend(len(c.name), cs.world.Sandbox.Where(L)))
	cs.world.Must(L, err)
	cs.world.Sandbox.Charge(L, len(cs.list))

	index, found := slices.BinarySearchFunc(cs.list, c.name, func(c channel, name string) int { return strings.Compare(c.name, name) })
	cs.list = slices.Clone(cs.list) // the step may yet fail
	if !found {
		if len(cs.list) >= maxChannels {
			L.RaiseError("a room has at most %d channels", maxChannels)
		}
		cs.list = slices.Insert(cs.list, index, channel{name: c.name})
	}
	old := &cs.list[index]
	cs.step.channelsChanged |= (old.read | old.write) ^ (c.read | c.write) | (old.write ^ c.write)
	cs.step.digest = cs.step.digest.String("channel").String(c.name).Word(uint64(c.read)).Word(uint64(c.write))
	*old = c
	return 0
}

func (cs *channels) hearers(speaker int, name string) func(viewer int) bool {
	if speaker == world.Watcher && name == ChannelWatchers {
		return func(viewer int) bool { return viewer == world.Watcher }
	}
	for _, c := range cs.list {
		if c.name == name && c.write.Has(speaker) {
			return func(viewer int) bool { return c.read.Has(viewer) || viewer == world.Watcher && name == ChannelAll }
		}
	}
	return nil
}

// each visits the channels that a viewer knows of.
func (cs *channels) each(viewer int, visit func(name string, write bool)) {
	if viewer == world.Watcher {
		visit(ChannelAll, false)
		visit(ChannelWatchers, true)
	}
	for _, c := range cs.list {
		if (c.read | c.write).Has(viewer) {
			visit(c.name, c.write.Has(viewer))
		}
	}
}

func (cs *channels) write(w *view.Writer, viewer int) {
	w.Key("channels").List()
	cs.each(viewer, func(name string, write bool) { w.Object().Key("name").String(name).Key("write").Bool(write).End() })
	w.End()
}

func (cs *channels) digest(viewer int) view.Digest {
	d := view.NewDigest()
	cs.each(viewer, func(name string, write bool) { d = d.String(name).Flag(write) })
	return d
}
