package halltest

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/need"
)

// BehindNginx runs deploy/nginx.conf as it is, but for its ports and paths, with a line for each node, and returns
// its address. certificates is a folder with cert.pem and key.pem, or "" for plain HTTP.
func BehindNginx(t testing.TB, certificates string, nodes ...*Process) string {
	t.Helper()
	nginx, folder, front := need.Program(t, "nginx", "/usr/sbin/nginx"), t.TempDir(), FreeAddr(t)
	example, err := os.ReadFile(filepath.Join(Root(), "deploy", "nginx.conf"))
	if err != nil {
		t.Fatal(err)
	}
	site := regexp.MustCompile(`server 127\.0\.0\.1:8080.*\n`).ReplaceAllStringFunc(string(example), func(line string) (lines string) {
		for _, node := range nodes {
			address, _ := url.Parse(node.URL)
			lines += strings.Replace(line, "127.0.0.1:8080", address.Host, 1)
		}
		return lines
	})
	if certificates == "" {
		site = regexp.MustCompile(` ssl\b|ssl_.*`).ReplaceAllString(site, "")
	}
	site = strings.NewReplacer(
		"listen 443", "listen "+front, "/etc/ssl/moonhall/fullchain", certificates+"/cert", "/etc/ssl/moonhall/privkey", certificates+"/key",
	).Replace(site)
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		site += fmt.Sprintf("%s_temp_path %s;\n", kind, folder)
	}
	Write(t, folder+"/nginx.conf", "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;\n"+site+"}")
	proxy := exec.Command(nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr")
	proxy.Stderr = t.Output()
	if err := proxy.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = proxy.Process.Kill(), proxy.Wait() })
	Eventually(t, "nginx listens", func() bool {
		conn, err := net.Dial("tcp", front)
		return err == nil && conn.Close() == nil
	})
	return front
}
