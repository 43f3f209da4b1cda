package store_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strconv"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/internal/services"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// suite is what every kind of store must do.
var suite = map[string]func(*fixture){
	"users":                                usersAreKept,
	"a name goes to one of two who race":   oneAccountGetsAName,
	"tokens":                               tokensExpireAndAreRevoked,
	"sweeping users":                       onlyUnusedGuestsAreSwept,
	"any text is taken":                    anyTextIsTaken,
	"rooms and places":                     theHallIsKept,
	"a failed batch of the hall":           aFailedBatchChangesNothing,
	"a game without a room is abandoned":   gamesWithoutRoomsAreAbandoned,
	"journal":                              journalsAreKept,
	"packing":                              packingKeepsEntries,
	"replace":                              replaceRewritesHistory,
	"failed and unknown commits":           commitsAreWholeOrNothing,
	"attempts":                             attemptsAreCounted,
	"results count once":                   resultsCountOnce,
	"draws, quitters and unfinished games": outcomesAreTold,
	"history":                              historyGoesByEnds,
	"gains and ratings over time":          gainsAndRatingsOverTime,
	"voiding":                              voidedResultsCountForNobody,
	"a rating is provisional for a day":    newUsersAreProvisional,
	"a deleted player's last game":         aDeletedPlayerIsRatedLikeALeaver,
	"a deleted player's words":             aDeletedUsersWordsAreErased,
	"a closed game's leavers":              leaversOfAClosedGameLose,
	"chat of people who come and go":       chatForAllSharesOneLimit,
	"reports":                              endingsWaitToBeReported,
	"snapshots":                            unusedSnapshotsAreSwept,
	"a game of a newer runtime":            timeStandsForAGameThatCannotRun,
	"tournaments":                          tournamentsAreKeptAndExpire,
	"a tournament's newcomers":             aReloadIsAsGoodAsALoad,
	"sleeping rooms":                       sleepingRoomsAreFoundAndWoken,
	"turns":                                turnsFollowTheGamesClock,
	"offers":                               offersStandBesideTurns,
	"alerts":                               alertsAreDueOnce,
	"kept seats":                           aKeptSeatIsAlertedBeforeThereIsAGame,
	"moderation":                           moderationIsErasedAndExpires,
	"identities":                           aSubjectHasOneUser,
	"the feed of results":                  theFeedSkipsNoResult,
	"tasks":                                aTaskThatIsAskedForAgainIsDoneAgain,
	"swept matches":                        aMatchOutlastsItsGame,
	"a back end's events":                  onlyWhatIsABackEndsLeavesEvents,
	"relations":                            relationsGoWithTheirUsers,
	"webhooks":                             webhooksGoWithTheirUsers,
	"events":                               eventsAreStoredWithWhatTheyTellOf,
	"saves":                                savesAreLoadedAndStoredOnce,
	"a user's data covers every table":     everyTableIsExportedOrLeftOut,
	"a user's data":                        personalDataIsWholeAndTheirOwn,
	"a host's goose migrations":            aHostsMigrationsAreLeftAlone,
	"expiry":                               oldGamesExpire,
	"one server, any number of visitors":   aSecondServerIsRefused,
}

func runSuite(t *testing.T, newData func(*testing.T) string) {
	for name, test := range suite {
		t.Run(name, func(t *testing.T) { test(openFixture(t, newData(t))) })
	}
}

func TestSuiteOnSQLite(t *testing.T) {
	runSuite(t, func(t *testing.T) string { return filepath.Join(t.TempDir(), "moonhall.db") })
}

func TestSuiteOnPostgres(t *testing.T) {
	server := services.StartPostgres(t)
	runSuite(t, func(t *testing.T) string { return server.NewURL(t) })
}

type fixture struct {
	*store.Store
	t    *testing.T
	data string
}

func openFixture(t *testing.T, data string) *fixture {
	f := &fixture{Store: got(store.Open(data)), t: t, data: data}
	t.Cleanup(func() { f.Close() })
	return f
}

func (f *fixture) reopen() {
	f.ok(f.Close())
	f.Store = got(store.Open(f.data))
}

// got is for calls that must succeed; the panic has the line.
func got[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f *fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) fails(err, want error) {
	f.t.Helper()
	if !errors.Is(err, want) {
		f.t.Fatalf("got %v, want %v", err, want)
	}
}

func (f *fixture) same(have, want any) {
	f.t.Helper()
	if !reflect.DeepEqual(have, want) {
		f.t.Fatalf("got  %+.300v\nwant %+.300v", have, want)
	}
}

func errOf[T any](_ T, err error) error { return err }

func tokenFor(hash string) store.Token {
	return store.Token{Hash: hash, ExpiresAt: time.Now().Add(time.Hour)}
}

func newUser(name string, guest bool) store.User {
	user := store.User{Identity: store.Identity{ID: store.NewID(), Name: name, Guest: guest}, CreatedAt: 1_700_000_000_000}
	if !guest {
		user.Password = "hash"
	}
	return user
}

// user adds one whose token's hash is their id.
func (f *fixture) user(name string, guest bool) store.User {
	f.t.Helper()
	user := newUser(name, guest)
	f.ok(f.CreateUser(user, name, tokenFor(user.ID)))
	return user
}

func rulesOf(source string) *bundle.Bundle {
	return bundle.New("nim", map[string][]byte{"game.lua": []byte(source)})
}

var firstRules = rulesOf("-- the first \xff\x00")

// begin starts a rated game in a room of its own, and returns that room.
func (f *fixture) begin(users ...store.User) hall.SavedRoom {
	f.t.Helper()
	room := hall.SavedRoom{ID: store.NewID(), Game: "nim", Rules: firstRules.Hash, Options: json.RawMessage(`{}`), GameID: store.NewID()}
	begun := hall.NewGame{Rules: firstRules, RoomID: room.ID, Rated: len(users) > 0}
	begun.Header = game.Header{ID: room.GameID, Rules: firstRules.Hash, Seed: game.SeedFrom(1), Options: room.Options}
	for _, user := range users {
		begun.Users, begun.Header.Seats = append(begun.Users, user.ID), append(begun.Header.Seats, game.Seat{Name: user.Name})
	}
	f.ok(f.SaveHall([]hall.Write{begun, hall.SaveRoom{Room: room}}))
	return room
}

func entryAt(position int) game.Entry {
	return game.Entry{Input: game.Input{Kind: game.Answer, At: int64(position), Seat: 1, Value: []byte(strconv.Itoa(position))}, Digest: 7}
}

func move(id string, position int) scheduler.Write {
	return scheduler.Write{Game: id, Position: position, Count: 1, Entries: entryAt(position).Append(nil), Due: int64(1000 + position), Origin: 40}
}

func lastMove(id string, position int, winners ...int) scheduler.Write {
	w := move(id, position)
	w.End = &scheduler.Ending{State: game.Finished, Winners: winners, Result: got(json.Marshal(map[string]any{"winners": winners}))}
	return w
}

func (f *fixture) commit(writes ...scheduler.Write) {
	f.t.Helper()
	f.ok(f.Commit(500, writes))
}

// has checks that a game's journal is its first moves, and no more.
func (f *fixture) has(id string, moves int) {
	f.t.Helper()
	f.areMoves(got(f.Record(id)), moves)
}

func (f *fixture) areMoves(record game.Record, moves int) {
	f.t.Helper()
	f.same(len(record.Entries), moves)
	for position, entry := range record.Entries {
		f.same(entry, entryAt(position))
	}
}

// standing is a user's rating, rated games, wins, losses and draws.
func (f *fixture) standing(user store.User) string {
	standings := got(f.Standings(user.ID))
	if len(standings) == 0 {
		return "none"
	}
	s := standings[0]
	return fmt.Sprint(s.Rating, s.RatedGames, s.Wins, s.Losses, s.Draws)
}

func aSecondServerIsRefused(f *fixture) {
	ann := f.user("Ann", false)
	if second, err := store.Open(f.data); err == nil {
		second.Close()
		f.t.Fatal("a second server opened the store")
	}
	visitor := got(store.Visit(f.data))
	defer visitor.Close()
	f.ok(visitor.SetAdmin(ann.ID, true))
	f.same(got(f.User(ann.ID)).Admin, true)
}
