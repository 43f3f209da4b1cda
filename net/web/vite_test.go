package web_test

import (
	"net"
	"os/exec"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestLongTheViteRecipe(t *testing.T) {
	needFull(t)
	t.Parallel()
	dev, address := halltest.Start(t, "dev", "--prefix", "/play"), halltest.FreeAddr(t)
	file := func(name string) string {
		_, rest, _ := strings.Cut(read(t, "docs/clients.md"), "// "+name+"\n")
		content, _, _ := strings.Cut(rest, "```")
		return strings.ReplaceAll(content, "http://127.0.0.1:8080", strings.TrimSuffix(dev.URL, "/play"))
	}
	const page = `<!doctype html><link rel="icon" href="data:,"><body>`
	project := halltest.Games(t, map[string]string{
		"package.json": `{"type":"module"}`, "vite.config.js": file("vite.config.js"), "main.js": file("main.js"),
		"index.html": page + `<script type="module" src="main.js"></script>`,
		"direct.html": page + `<script type="module">import { Api } from "moonhall";
			new Api("` + dev.URL + `").guest("Ada").catch(({ code, message }) => document.body.append(code + ": " + message));</script>`,
	})
	installSDK(t, dev.Hall, project)
	host, port, _ := net.SplitHostPort(address)
	vite := exec.Command(nodeTool(t, "vite"), "--host", host, "--port", port, "--strictPort")
	vite.Dir, vite.Stderr = project, t.Output()
	if err := vite.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = vite.Process.Kill(), vite.Wait() }()
	halltest.Eventually(t, "Vite listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})

	tab := browser.Start(t).Tab("http://" + address)
	tab.Await("body", "Ada is online")

	tab.Expect("403")
	tab.Go("http://" + address + "/direct.html")
	tab.Await("body", "forbidden: pages from http://"+address+" may not use this server")
	dev.AwaitLog("origin=http://" + address)
}
