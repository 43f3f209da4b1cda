package tests

import (
	"net"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestEmbeddingExampleRuns(t *testing.T) {
	folder, addr, log := t.TempDir(), halltest.FreeAddr(t), &halltest.Log{}
	binary := filepath.Join(folder, "shop")
	if output, err := exec.Command("go", "build", "-o", binary, "../docs/embedding").CombinedOutput(); err != nil {
		t.Fatal(err, string(output))
	}
	host := exec.Command(binary, "-addr", addr)
	host.Dir, host.Stderr = folder, log
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = host.Process.Kill(), host.Wait() }()
	halltest.Eventually(t, "the host listens", func() bool {
		conn, err := net.Dial("tcp", addr)
		return err == nil && conn.Close() == nil
	})

	buyer := halltest.Hall{T: t, URL: "http://" + addr + "/play"}.Table(1, object{"game": "shop"})[0]
	pay := func() int {
		return halltest.Hall{T: t, URL: "http://" + addr}.HTTP("POST", "/paid/"+buyer.Room.ID, "", nil).Status
	}
	early := pay()
	buyer.Answer("lantern")
	buyer.Until("the price", func() bool { return buyer.Public()["price"] == 70.0 })
	if due := pay(); early != 409 || due != 200 {
		t.Errorf("paying got %d, and then %d", early, due)
	}
	halltest.Eventually(t, "the host hears the result", func() bool {
		return strings.Contains(log.String(), buyer.Room.ID+` finished: {"item":"lantern","winners":[1]}`)
	})
}
