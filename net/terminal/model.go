package terminal

import (
	"context"
	"errors"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/wire"
)

// tickEvery is short enough that a countdown seems to keep time.
const tickEvery = 250 * time.Millisecond

type tick struct{}

// model is the tea.Model. It owns the parts, hands each message and key to those that it
// concerns, and puts their views together. Only Bubble Tea's loop touches any of them.
type model struct {
	*ui
	account *account
	arrival *arrival
	asks    *asks
	chat    *chat
	yours   *yourGames
	help    *help
	recap   recap
	pulse   pulse
	table   tableArea

	entry   *entryScreen
	hall    *hallScreen
	waiting *waitingScreen
	play    *playScreen
	over    *overScreen

	width, height int
	ticking       bool
}

func newModel(life context.Context, config Config) *model {
	u := &ui{session: newSession(life, config)}
	m := &model{ui: u, width: 80, height: 24}
	m.account = &account{ui: u, hangUp: m.hangUp, suggested: map[string]bool{}}
	m.arrival = &arrival{ui: u}
	m.asks = &asks{session: u.session}
	m.chat = &chat{session: u.session, draft: control.NewText(maxChatLength)}
	m.yours = &yourGames{ui: u}
	m.help = &help{ui: u}
	m.recap = recap{session: u.session, feed: &m.chat.feed, lastSeen: map[string]time.Time{}}
	m.table = tableArea{chat: m.chat, picture: m.picture}

	m.entry = &entryScreen{ui: u, account: m.account}
	m.hall = &hallScreen{ui: u, account: m.account, arrival: m.arrival, yours: m.yours}
	m.waiting = &waitingScreen{ui: u}
	m.play = &playScreen{ui: u, asks: m.asks, yours: m.yours}
	m.over = &overScreen{ui: u, yours: m.yours}
	return m
}

func (m *model) Init() tea.Cmd {
	m.askSite()
	if m.config.Name != "" {
		m.playAs(m.config.Name)
	} else if token := m.tokens.find(""); token != "" {
		m.resume(token)
	}
	return m.settle()
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height, m.table.arrangement = msg.Width, msg.Height, arrangement{}
	case tea.KeyPressMsg, tea.PasteMsg:
		m.onKey(msg)
	case tick:
		m.ticking = false
		m.pulse.check(m.session)
	case connected:
		m.onConnected(msg)
	case fetched:
		if msg.link == m.link {
			msg.apply()
		}
	case wire.Site:
		m.site = msg
	case banned:
		m.complain(string(msg))
	case received:
		if msg.link == m.link {
			m.run(m.link.listen)
			m.onMessage(msg.message)
		}
	}
	return m, m.settle()
}

// settle brings what follows from the state up to date, and returns the commands.
func (m *model) settle() tea.Cmd {
	m.menu.Tall = m.state.Room == nil
	if m.link != nil && (m.state.User.ID == "" || !m.arrival.done) { // the welcome, or the room that it named, is on its way
		m.menu.set(nil)
	} else {
		m.menu.set(m.screen().items())
	}
	m.chat.settleChannel()
	if (m.playing() || len(m.yours.waitingElsewhere()) > 0) && !m.ticking {
		m.ticking = true
		m.run(tea.Tick(tickEvery, func(time.Time) tea.Msg { return tick{} }))
	}
	commands := m.commands
	m.commands = nil
	return tea.Batch(commands...)
}

func (m *model) onMessage(message *client.Message) {
	before := m.place()
	m.pulse = pulse{heardAt: time.Now()}
	if m.state.Apply(message) != nil {
		m.link.Reconnect()
	}
	if now := m.place(); now != before {
		m.onMoved(now[0] != before[0])
	}
	m.yours.follow(message)
	m.recap.take(message, m.arrival.passing)
	switch message.Type {
	case "ok", "error":
		m.onReply(message)
	case "welcome":
		m.arrival.welcomedTo = message.RoomID
		m.hall.onWelcome(message)
	case "room":
		m.arrival.unseenMS = message.UnseenMS
	case "rooms":
		m.hall.onRooms(message.Changed, message.Removed)
	case client.Disconnected:
		m.onDisconnected(message.Err)
	}
	m.chat.feed.take(message, &m.state)
	m.dialogs = slices.DeleteFunc(m.dialogs, m.asks.hasClosed)
	if m.asks.settle() {
		m.chat.focusIfTyping()
	}
	m.arrival.settle()
	if m.inDailySeat() && !m.arrival.passing && !m.state.Room.Over() {
		m.account.suggestAccount(m.state.Room.ID)
	}
}

func (m *model) onMoved(otherRoom bool) {
	m.dialogs, m.menu, m.hall.queue, m.asks.seat, m.asks.lastCell = nil, menu{}, "", 0, client.Cell{}
	m.table.arrangement, m.table.top = arrangement{}, 0
	m.chat.focusIfTyping()
	if otherRoom {
		m.chat.feed, m.arrival.passing = feed{}, false
	}
	if m.state.Room == nil {
		m.hall.followRooms()
	}
}

func (m *model) onConnected(c connected) {
	m.connecting = false
	if c.err != nil {
		c.link.end()
		m.explain(c.err, c.link.token)
		return
	}
	m.hangUp()
	m.link, m.dialogs, m.account.replaced = c.link, nil, ""
	m.run(m.link.listen)
	m.carryMutesOver()
	if err := m.tokens.save(client.Grant{Token: m.link.token, User: m.link.User}); err != nil {
		m.complain(say.T("you will not be remembered: {error}", "error", err))
	}
}

func (m *model) hangUp() {
	if m.link != nil {
		m.link.end()
		m.link.Close()
	}
	m.link, m.state, m.asks.panels, m.dialogs, m.chat.feed = nil, client.State{}, nil, nil, feed{}
	m.menu, m.hall.queue, m.chat.focused, m.arrival.passing = menu{}, "", false, false
	*m.yours = yourGames{ui: m.ui}
	clear(m.pending)
}

func (m *model) onDisconnected(err error) {
	clear(m.pending)
	if !client.Final(err) {
		return
	}
	token := m.link.token
	if errors.Is(err, client.ErrReplaced) {
		m.account.replaced = token
	}
	m.hangUp()
	if !m.connecting { // else the player has replaced themselves
		m.explain(err, token)
	}
}
