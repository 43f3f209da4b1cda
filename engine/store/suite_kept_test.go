package store_test

import (
	"encoding/json"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

func aKeptSeatIsAlertedBeforeThereIsAGame(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	f.ok(f.Subscribe(ann.ID, ann.ID, store.Subscription{Endpoint: "ann's"}))
	room := hall.SavedRoom{ID: store.NewID(), Game: "nim", Options: json.RawMessage(`{}`)}
	until := time.Now().Add(time.Hour)
	f.ok(f.SaveHall([]hall.Write{
		hall.SaveRoom{Room: room},
		hall.Invite{UserID: bo.ID, RoomID: room.ID, Seat: 1, Kind: wire.NoticeChallenge, Until: until},
		hall.Invite{UserID: ann.ID, RoomID: room.ID, Seat: 2, Kind: wire.NoticeChallenge, Until: until},
	}))
	due := got(f.DueAlerts(9))
	f.same(len(due), 1)
	alert := due[0]
	f.same([]any{alert.UserID, alert.RoomID, alert.Game, alert.Kind}, []any{ann.ID, room.ID, "nim", wire.NoticeChallenge})
	f.same(alert.RemainingMillis > hour/2 && alert.RemainingMillis <= hour, true)
	f.same(got(f.Turns(ann.ID)), []store.Turn{})
	f.ok(f.SaveHall([]hall.Write{
		hall.Uninvite{UserID: ann.ID, RoomID: room.ID},
	}))
	f.same(got(f.CountRows("turns")), 0)
}

func relationsGoWithTheirUsers(f *fixture) {
	ann, bo, guest := f.user("Ann", false), f.user("Bo", false), f.user("Cy", true)
	f.ok(f.SaveHall([]hall.Write{
		hall.SaveStance{UserID: ann.ID, OtherID: bo.ID, Stance: hall.Blocks}, hall.SaveStance{UserID: bo.ID, OtherID: ann.ID, Stance: hall.WantsFriend},
		hall.SaveStance{UserID: ann.ID, OtherID: guest.ID, Stance: hall.Blocks},
	}))
	f.ok(f.DeleteUser(bo.ID))
	f.same(got(f.CountRows("relations")), 1)
	f.ok(f.Sweep(f.t.Context(), store.Sweep{Now: time.Now().Add(2 * time.Hour)}))
	f.same(got(f.CountRows("relations")), 0)
}
