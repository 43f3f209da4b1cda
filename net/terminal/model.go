package terminal

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

const (
	maxChatLength = 500
	// tickEvery is short enough that a countdown seems to keep time.
	tickEvery = 250 * time.Millisecond
)

type tick struct{}

// model is the tea.Model. Only Bubble Tea's loop touches it.
type model struct {
	life   context.Context
	config Config
	tokens tokens
	// commands are those that the present Update will return.
	commands []tea.Cmd
	ticking  bool

	link       *link // nil until signed in
	connecting bool
	// replaced is the token of a user who has gone on to play elsewhere.
	replaced string
	state    client.State
	// pending holds, by id, what to do with the replies to requests.
	pending map[int64]func(reply *client.Message)
	rooms   []client.Room
	queue   string
	yours   yours
	// welcomedTo is the room that the last welcome named, and opened says that the first has been acted on.
	welcomedTo string
	opened     bool
	// passing says that the connection is on its way out of a room that the player did not open.
	passing bool
	// lastSeen holds, by room, when the player last looked at a game that they have come back to.
	lastSeen  map[string]time.Time
	suggested map[string]bool
	muted     mutes
	// botLevel is that of the bots which the host adds; 0 until they choose.
	botLevel int

	width, height int
	arrangement   arrangement
	menu          menu
	dialogs       []*panel
	asks          []*panel
	// ask is the one of asks that is shown, and seat whose private view is.
	ask, seat   int
	lastCell    client.Cell
	tableScroll int
	complaint   string

	feed     feed
	draft    *control.Text
	channel  string
	chatting bool
}

func newModel(life context.Context, config Config) *model {
	return &model{
		life: life, config: config, tokens: tokensFor(config), pending: map[int64]func(*client.Message){},
		width: 80, height: 24, draft: control.NewText(maxChatLength), lastSeen: map[string]time.Time{}, suggested: map[string]bool{},
	}
}

func (m *model) run(command tea.Cmd) { m.commands = append(m.commands, command) }

func (m *model) Init() tea.Cmd {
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
		m.width, m.height, m.arrangement = msg.Width, msg.Height, arrangement{}
	case tea.KeyPressMsg, tea.PasteMsg:
		m.onKey(msg)
	case tick:
		m.ticking = false
	case connected:
		m.onConnected(msg)
	case fetched:
		if msg.link == m.link {
			msg.apply()
		}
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
	m.menu.set(m.placeMenu())
	m.settleChannel()
	if (m.playing() || len(m.waitingElsewhere()) > 0) && !m.ticking {
		m.ticking = true
		m.run(tea.Tick(tickEvery, func(time.Time) tea.Msg { return tick{} }))
	}
	commands := m.commands
	m.commands = nil
	return tea.Batch(commands...)
}

func (m *model) playing() bool { return m.state.Room != nil && m.state.Room.State == client.Playing }

// place changes when the player is somewhere else, or a game begins or ends.
func (m *model) place() (place [2]string) {
	if room := m.state.Room; room != nil {
		place = [2]string{room.ID, room.GameID + room.State}
	}
	return place
}

func (m *model) onMessage(message *client.Message) {
	before := m.place()
	if m.state.Apply(message) != nil {
		m.link.Reconnect()
	}
	if now := m.place(); now != before {
		m.onMoved(now[0] != before[0])
	}
	m.followYours(message)
	m.catchUp(message)
	switch message.Type {
	case "ok", "error":
		then := m.pending[message.ID]
		delete(m.pending, message.ID)
		if message.Err != nil && message.Code != "game_failed" { // the result says that
			m.complain(message.Message)
		}
		if then != nil {
			then(message)
		}
	case "welcome":
		m.onWelcome(message)
	case "rooms":
		m.onRooms(message.Changed, message.Removed)
	case client.Disconnected:
		m.onDisconnected(message.Err)
	}
	m.feed.take(message, &m.state)
	m.settleAsks()
	if !m.opened && m.state.Online && m.place()[0] == m.welcomedTo {
		m.opened = true
		m.openOnArrival()
	}
	if m.inDailySeat() && !m.passing && !m.state.Room.Over() {
		m.suggestAccount(m.state.Room.ID)
	}
}

func (m *model) onMoved(otherRoom bool) {
	m.dialogs, m.menu, m.queue, m.seat, m.lastCell = nil, menu{}, "", 0, client.Cell{}
	m.arrangement, m.tableScroll = arrangement{}, 0
	// Someone who is typing goes on typing, rather than choosing from a new menu.
	m.chatting = m.draft.String() != ""
	if otherRoom {
		m.feed, m.passing = feed{}, false
	}
	if m.state.Room == nil {
		m.followRooms()
	}
}

// post sends a request. A refusal is shown; then, unless nil, gets either reply.
func (m *model) post(kind string, fields client.Fields, then func(reply *client.Message)) (id int64) {
	id, err := m.link.Post(kind, fields)
	if err != nil {
		m.complain(say.T("that was not sent: {error}", "error", err))
	} else if then != nil {
		m.pending[id] = then
	}
	return id
}

// request is a menu item that posts something.
func (m *model) request(label, kind string, fields client.Fields) item {
	return item{label: label, do: func() { m.post(kind, fields, nil) }}
}

func (m *model) complain(reason string) { m.complaint = draw.Sentence(reason) }

// me is the seat whose private view is shown, or 0 for a watcher.
func (m *model) me() int {
	switch you := m.state.You; {
	case slices.Contains(you, m.seat):
		return m.seat
	case len(you) > 0:
		return you[0]
	}
	return 0
}
