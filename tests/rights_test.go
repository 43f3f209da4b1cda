package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/services"
)

func TestTheRightsInTheManualAreNeededAndEnough(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile(filepath.Join(halltest.Root(), "docs/cluster.md"))
	documented := regexp.MustCompile("(?s)```sql\n(.*?)```").FindSubmatch(manual)
	if err != nil || documented == nil {
		t.Fatal("the manual has no SQL: ", err)
	}
	server := services.StartPostgres(t)
	services.Exec(t, server.SuperuserURL(), `CREATE DATABASE moonhall`)
	asSuperuser := strings.Replace(server.SuperuserURL(), "/postgres?", "/moonhall?", 1)
	services.Exec(t, asSuperuser, `REVOKE ALL ON DATABASE moonhall FROM PUBLIC; REVOKE ALL ON SCHEMA public FROM PUBLIC`)
	services.Exec(t, asSuperuser, strings.Replace(string(documented[1]), "…", services.Password, 1))
	url := "postgres://moonhall:" + services.Password + "@" + server.Addr + "/moonhall?sslmode=disable"

	services.Exec(t, asSuperuser, `REVOKE CREATE ON SCHEMA public FROM moonhall`)
	if output, err := halltest.Run(t, "serve", "--data", url, "--addr", halltest.FreeAddr(t)); err == nil || !strings.Contains(output, "permission denied for schema public") {
		t.Fatal("without the right to create: ", output)
	}
	services.Exec(t, asSuperuser, string(regexp.MustCompile(`GRANT .* ON SCHEMA .*`).Find(documented[1])))
	for _, flags := range [][]string{nil, {"--nats", services.StartNATS(t).URL()}} {
		hall := halltest.Start(t, append([]string{"serve", "--data", url}, flags...)...)
		players := hall.Table(2, halltest.Object{"game": "gomoku"})
		players[0].Answer(halltest.Object{"x": 1, "y": 1})
		players[1].OK("leave", nil)
		players[0].AwaitState("finished")
		hall.Stop()
		if strings.Contains(hall.Log(), "permission denied") {
			t.Error(hall.Log())
		}
	}
}
