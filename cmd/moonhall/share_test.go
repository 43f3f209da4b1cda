package main

import (
	"net/netip"
	"testing"
)

func TestSharingPicksAHomeNetworkAndNeverAPublicAddress(t *testing.T) {
	var addresses []netip.Addr
	for _, c := range [][2]string{
		{"203.0.113.7", "invalid IP"}, {"fe80::1", "invalid IP"}, {"172.17.0.1", "172.17.0.1"}, {"10.0.0.8", "10.0.0.8"}, {"192.168.1.20", "192.168.1.20"},
	} {
		addresses = append(addresses, netip.MustParseAddr(c[0]))
		if got, _ := likeliestHome(addresses); got.String() != c[1] {
			t.Errorf("of %v: got %v, want %s", addresses, got, c[1])
		}
	}
}
