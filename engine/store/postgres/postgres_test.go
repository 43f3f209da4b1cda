package postgres_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/postgres"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/internal/services"
)

func TestSessions(t *testing.T) {
	server := services.StartPostgres(t, "synchronous_commit=off")
	t.Run("a lone server keeps its lock", func(t *testing.T) {
		const silence = 1500 * time.Millisecond
		url := server.NewURL(t)
		db, err := postgres.OpenAlone(url, backend.Games{}, silence)
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		time.Sleep(silence + silence/4)
		if _, err := postgres.Open(url, backend.Games{}); !errors.Is(err, backend.ErrInUse) {
			t.Error("a second server got ", err)
		}
	})
	for setting, want := range map[string]string{"": "on", "&synchronous_commit=remote_apply": "remote_apply"} {
		t.Run(fmt.Sprint("commits are synced: ", want), func(t *testing.T) {
			db, err := postgres.Open(server.NewURL(t)+setting, backend.Games{})
			if err != nil {
				t.Fatal(err)
			}
			defer db.Close()
			for _, pool := range []query.Querier{db.Writer(), db.Urgent()} {
				if level, err := query.One(pool, query.Itself[string], `SHOW synchronous_commit`); level != want {
					t.Error(level, err)
				}
			}
		})
	}
}
