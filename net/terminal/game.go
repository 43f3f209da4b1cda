package terminal

import (
	"reflect"
	"slices"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// settleAsks gives each open ask a panel, and leaves alone what has been entered
// into those that had one.
func (m *model) settleAsks() {
	var shown *panel
	if len(m.asks) > 0 {
		shown = m.asks[m.ask]
	}
	old, fresh := m.asks, false
	m.asks = nil
	for _, ask := range m.state.Asks {
		index := slices.IndexFunc(old, func(p *panel) bool { return p.ask.ID == ask.ID })
		if index < 0 || m.reworded(old[index].ask, ask) {
			m.asks, fresh = append(m.asks, m.askPanel(ask)), true
		} else {
			old[index].ask = ask
			m.asks = append(m.asks, old[index])
		}
	}
	m.ask = slices.Index(m.asks, shown)
	if m.ask >= 0 {
		return
	}
	m.showAsk(0)
	if fresh {
		m.chatting = m.draft.String() != ""
	} else if shown != nil {
		m.seat = 0
	}
}

// reworded says that a mended translation has changed an ask, which keeps its id.
func (m *model) reworded(shown, sent client.Ask) bool {
	draw.Scene{State: &m.state, Me: sent.Seat}.Caption(sent.Name, sent.Shape) // as askPanel has done to the other
	return shown.Prompt != sent.Prompt || !reflect.DeepEqual(shown.Shape, sent.Shape)
}

func (m *model) showAsk(index int) {
	m.ask = index
	if index < len(m.asks) {
		m.seat = m.asks[index].ask.Seat
	}
}

func (m *model) askPanel(ask client.Ask) *panel {
	var preset any
	if ask.Cell != nil {
		preset = m.lastCell
	}
	draw.Scene{State: &m.state, Me: ask.Seat}.Caption(ask.Name, ask.Shape)
	p := &panel{Control: control.ForAnswer(ask.Shape, preset, ask.Optional), title: draw.Label(ask.Prompt, ask.Name), ask: ask}
	p.submit = func(value any) {
		if cell, ok := value.(client.Cell); ok {
			m.lastCell = cell
		}
		p.sent = m.post("answer", client.AnswerFields(ask.ID, value), func(*client.Message) {})
	}
	return p
}

func (m *model) seatName(seat int) string { return draw.Names(m.state.Room, float64(seat)) }

// openGameMenu is behind esc. Its first item is harmless, since another may resign.
func (m *model) openGameMenu() {
	if m.link == nil {
		return
	}
	items := []item{{label: say.T("Back")}}
	if notices := m.state.Notices; len(notices) > 0 {
		items = append(items, item{label: say.T("Dismiss the notice"), do: func() { m.dismiss(notices[0].NoticeID) }})
	}
	switch {
	case m.state.Room == nil:
		items = append(items, item{label: say.T("Play as someone else…"), do: func() { m.openMenu(say.T("Play as someone else"), m.entryMenu()) }})
		if !m.state.User.Guest { // a guest could never come back
			items = append(items, item{label: say.T("Log out"), do: m.logOut})
		}
	case !m.playing() || len(m.state.You) == 0:
		items = append(items, m.leave())
	default:
		items = append(items, m.playerItems()...)
	}
	if len(m.state.You) > 0 {
		items = slices.Concat(items, m.nextGame(), []item{m.stepOut()})
	}
	items = append(items, m.helpItems()...)
	if mutes := m.muteItems(); len(mutes) > 0 {
		items = append(items, item{label: say.T("Mute…"), do: func() { m.openMenu(say.T("Whose chat?"), mutes) }})
	}
	m.openMenu(say.T("Menu"), append(items, item{label: say.T("Quit"), do: m.quit}))
}

func (m *model) dismiss(noticeID string) {
	m.state.Notices = slices.DeleteFunc(m.state.Notices, func(notice client.Message) bool { return notice.NoticeID == noticeID })
	m.post("dismiss", client.Fields{"notice_id": noticeID}, nil)
}

func (m *model) playerItems() (items []item) {
	if m.state.Undo {
		items = append(items, m.request(say.T("Undo"), "undo", nil))
	}
	for _, action := range m.state.Actions {
		label := draw.Label(action.Label, action.Name)
		if !action.Empty() {
			label += "…"
		}
		items = append(items, item{label: label, do: func() { m.act(action) }})
	}
	for _, seat := range m.state.You {
		if seat != m.me() {
			items = append(items, item{label: say.T("Look as {name}", "name", m.seatName(seat)), do: func() { m.seat = seat }})
		}
	}
	if m.state.Released {
		return append(items, m.leave())
	}
	return append(items, item{label: say.T("Leave…"), do: func() { m.openMenu(m.costOfLeaving(), []item{{label: say.T("Stay")}, m.leave(), m.stepOut()}) }})
}

func (m *model) costOfLeaving() string {
	room := m.state.Room
	switch {
	case !slices.ContainsFunc(room.Seats, func(seat client.Seat) bool { return !seat.Bot && seat.Seat != m.state.You[0] }):
		return say.T("If you leave, this game ends, and you cannot come back to it.")
	case room.Rated:
		return say.T("Leaving counts as a loss, and can lower your rating. You cannot come back to your seat.")
	}
	return say.T("Leaving counts as a loss. You cannot come back to your seat.")
}

func (m *model) act(action client.Action) {
	request := client.Fields{"name": action.Name}
	if action.Empty() {
		send := func() { m.post("act", request, nil) }
		if action.Confirm == "" {
			send()
		} else {
			m.openMenu(draw.Safe(action.Confirm), []item{{label: say.T("Cancel")}, {label: say.T("Confirm"), do: send}})
		}
		return
	}
	draw.Scene{State: &m.state, Me: m.me()}.Caption(action.Name, action.Shape)
	var dialog *panel
	dialog = m.open(draw.Label(action.Label, action.Name), control.ForAnswer(action.Shape, nil, false), func(value any) {
		// A choice that is a table goes by its position, which may have moved.
		if !slices.ContainsFunc(m.state.Actions, func(now client.Action) bool { return reflect.DeepEqual(now, action) }) {
			m.close(dialog)
			m.complain(say.T("that action has changed meanwhile, so it was not sent"))
			return
		}
		request["value"] = value
		dialog.sent = m.post("act", request, func(reply *client.Message) {
			if reply.Err == nil {
				m.close(dialog)
			}
		})
	})
	dialog.stays, dialog.ask.Name = true, action.Name
}
