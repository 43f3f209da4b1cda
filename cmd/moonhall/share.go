package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/net/devserver"
	"github.com/moonhall/moonhall/net/qr"
)

type shareFlags struct {
	Share     bool   `help:"Open the hall, and not the workbench, to the local network, and print its address and QR code."`
	ShareAddr string `placeholder:"ADDR" help:"The address to share on, such as 192.168.1.20:8080, if --share picks the wrong network."`
}

// sharing is the hall's door to the local network. Its zero value is shut.
type sharing struct{ listener net.Listener }

func (f shareFlags) listen(own string, guard devserver.Guard) (sharing, error) {
	addr := f.ShareAddr
	switch {
	case !f.Share && addr == "":
		return sharing{}, nil
	case guard.AllowRemote:
		return sharing{}, errors.New("--share keeps the workbench to this machine, and --allow-remote opens it; give one of them")
	case addr == "":
		host, found := likeliestHome(localAddresses())
		if !found {
			return sharing{}, errors.New("--share: this machine is on no local network; join one, or name an address with --share-addr")
		}
		_, port, _ := net.SplitHostPort(own) // the guard has checked it
		addr = net.JoinHostPort(host.String(), port)
	}
	if at, err := netip.ParseAddrPort(addr); err != nil || at.Addr().IsUnspecified() {
		return sharing{}, fmt.Errorf("--share-addr needs one of this machine's addresses and a port, such as 192.168.1.20:8080, not %q", addr)
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return sharing{}, fmt.Errorf("--share: %w; choose another address with --share-addr", err)
	}
	return sharing{listener}, nil
}

// localAddresses leaves out tunnels, and networks that are down.
func localAddresses() (found []netip.Addr) {
	networks, _ := net.Interfaces() // with none, none is found
	for _, network := range networks {
		addresses, _ := network.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && network.Flags&net.FlagRunning != 0 && network.Flags&net.FlagBroadcast != 0 {
				found = append(found, prefix.Addr())
			}
		}
	}
	return found
}

// likeliestHome never picks an address that the internet could reach. Containers mostly have those in 172.16/12.
func likeliestHome(addresses []netip.Addr) (netip.Addr, bool) {
	for _, network := range []string{"192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"} {
		if index := slices.IndexFunc(addresses, netip.MustParsePrefix(network).Contains); index >= 0 {
			return addresses[index], true
		}
	}
	return netip.Addr{}, false
}

func (s sharing) serve(hall http.Handler, log *slog.Logger) {
	if s.listener == nil {
		return
	}
	go func() {
		if err := newHTTPServer(hall, log).Serve(s.listener); !errors.Is(err, net.ErrClosed) {
			log.Error("the hall is no longer shared", "error", err)
		}
	}()
}

func (s sharing) close() {
	if s.listener != nil {
		s.listener.Close()
	}
}

// url is "" while the door is shut.
func (s sharing) url(prefix string) string {
	if s.listener == nil {
		return ""
	}
	return fmt.Sprintf("http://%s%s/", s.listener.Addr(), prefix)
}

func invitation(url string) string {
	if url == "" {
		return ""
	}
	rows, _ := qr.Encode(url) // one that is too long gets no code
	return fmt.Sprintf("%sFriends on your network can play at %s\n", qrPicture(rows), url)
}

// qrPicture draws a QR code in half blocks, black on white in any terminal's colours.
func qrPicture(rows []string) string {
	dark := func(x, y int) int {
		if min(x, y) >= 0 && max(x, y) < len(rows) && rows[y][x] == '1' {
			return 1
		}
		return 0
	}
	var picture strings.Builder
	for y := -qr.QuietZone; len(rows) > 0 && y < len(rows)+qr.QuietZone; y += 2 {
		picture.WriteString("\x1b[30;107m")
		for x := -qr.QuietZone; x < len(rows)+qr.QuietZone; x++ {
			picture.WriteRune([]rune(" ▀▄█")[dark(x, y)+2*dark(x, y+1)])
		}
		picture.WriteString("\x1b[0m\n")
	}
	return picture.String()
}
