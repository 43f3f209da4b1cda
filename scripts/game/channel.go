package game

import (
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The chat channels that every game has.
const (
	ChannelAll      = "all"
	ChannelWatchers = "watchers"
)

const maxChannels = 256

type channel struct {
	name        string
	read, write seatSet
}

var channelKeys = []string{"read", "write"}

// roomChannel is room:channel(name, {read=, write=}). A list that is left out
// is the same as the other one, except that everyone reads "all".
func roomChannel(L *lua.LState) int {
	g := checkRoom(L, "channel")
	c := channel{name: g.checkName(L, 2, "room:channel")}
	if c.name == ChannelWatchers {
		L.RaiseError("the channel %q is the watchers' own; choose another name", c.name)
	}
	var err error
	f := g.openForm("the channel", L.Get(3), channelKeys, &err)
	members := func(key string, otherwise seatSet) seatSet {
		if !f.has(key) {
			return otherwise
		}
		set, problem := g.seatSetOf(key, f.get(key))
		f.check(problem)
		return set
	}
	if c.name == ChannelAll {
		c.read = members("read", g.everyone())
	} else {
		c.read = members("read", members("write", 0))
	}
	c.write = members("write", c.read)
	f.check(g.spend(len(c.name), g.sandbox.Where(L)))
	g.must(L, err)
	g.sandbox.Charge(L, len(g.channels))

	// Sorting hides when a channel was made, which its late joiners don't know.
	index, found := slices.BinarySearchFunc(g.channels, c.name, func(c channel, name string) int {
		return strings.Compare(c.name, name)
	})
	g.channels = slices.Clone(g.channels) // the step may yet fail
	if !found {
		if len(g.channels) >= maxChannels {
			L.RaiseError("a room has at most %d channels", maxChannels)
		}
		g.channels = slices.Insert(g.channels, index, channel{name: c.name})
	}
	old := &g.channels[index]
	g.step.channelsChanged |= (old.read | old.write) ^ (c.read | c.write) | (old.write ^ c.write)
	g.step.digest = g.step.digest.text("channel").text(c.name).word(uint64(c.read)).word(uint64(c.write))
	*old = c
	return 0
}

// Hearers returns who hears what a viewer says in a channel. It returns nil
// alike for a channel that the viewer may not write to and for an unknown one.
func (g *Game) Hearers(speaker int, name string) func(viewer int) bool {
	if speaker == Watcher && name == ChannelWatchers {
		return func(viewer int) bool { return viewer == Watcher }
	}
	for _, c := range g.channels {
		if c.name == name && c.write.has(speaker) {
			read := c.read
			return func(viewer int) bool { return read.has(viewer) || viewer == Watcher && name == ChannelAll }
		}
	}
	return nil
}

func (g *Game) appendChannels(b []byte, viewer int) []byte {
	b = append(appendKey(b, "channels"), '[')
	add := func(name string, write bool) {
		b = appendString(appendKey(append(appendComma(b), '{'), "name"), name)
		b = append(strconv.AppendBool(appendKey(b, "write"), write), '}')
	}
	if viewer == Watcher {
		add(ChannelAll, false)
		add(ChannelWatchers, true)
	}
	for _, c := range g.channels {
		if (c.read | c.write).has(viewer) {
			add(c.name, c.write.has(viewer))
		}
	}
	return append(b, ']')
}
