package vacation

import (
	"errors"
	"testing"
	"time"

	"github.com/moonhall/moonhall/wire"
)

const day = 24 * time.Hour

func start(t *testing.T, taken Taken, now time.Time) Taken {
	t.Helper()
	begun, err := taken.Start("ann", now)
	if err != nil {
		t.Fatal(err)
	}
	return append(taken, *begun)
}

func expect(t *testing.T, got wire.Vacation, left time.Duration, until time.Time) {
	t.Helper()
	want := wire.Vacation{LeftMS: left.Milliseconds()}
	if !until.IsZero() {
		want.Active, want.Until = true, until.UnixMilli()
	}
	if got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

func TestThirtyDaysAYear(t *testing.T) {
	may := time.Date(2030, time.May, 1, 0, 0, 0, 0, time.UTC)
	taken := start(t, nil, may)
	expect(t, taken.At(may.Add(day)), 29*day, may.Add(30*day))
	if again, err := taken.Start("ann", may.Add(day)); again != nil || err != nil {
		t.Fatalf("a second start gave %v, %v", again, err)
	}
	taken[0] = *taken.End(may.Add(10 * day))
	expect(t, taken.At(may.Add(40*day)), 20*day, time.Time{})
	taken = start(t, taken, may.Add(40*day))
	expect(t, taken.At(may.Add(41*day)), 19*day, may.Add(60*day))
	expect(t, taken.At(may.Add(60*day)), 0, time.Time{})
	if _, err := taken.Start("ann", may.Add(90*day)); !errors.Is(err, errUsedUp) || taken.End(may.Add(90*day)) != nil {
		t.Fatalf("with none left, a start gave %v", err)
	}
	expect(t, taken.At(may.AddDate(1, 0, 0)), 30*day, time.Time{})
}

func TestOneThatReachesTheNewYearGoesOnIntoItsDays(t *testing.T) {
	newYear := time.Date(2031, time.January, 1, 0, 0, 0, 0, time.UTC)
	taken := start(t, nil, newYear.Add(-5*day))
	expect(t, taken.At(newYear.Add(2*day)), 28*day, newYear.Add(30*day))
}

func TestStartsAreLimited(t *testing.T) {
	now := time.Date(2030, time.May, 1, 0, 0, 0, 0, time.UTC)
	var taken Taken
	for i := range maxStarts {
		taken, now = start(t, taken, now), now.Add(time.Second)
		taken[i] = *taken.End(now)
	}
	if _, err := taken.Start("ann", now); !errors.Is(err, errTooMany) {
		t.Fatalf("one more start gave %v", err)
	}
	start(t, taken, now.AddDate(1, 0, 0))
}
