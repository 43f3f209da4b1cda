package names_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine/names"
)

func TestNamesThatPassForStaff(t *testing.T) {
	const reserved = "Admin,ADMIN,admin2,Adm1n,4dmin,Admln,Adrnin,A d m i n,a.d.m.i.n,Ａｄｍｉｎ,Аdmіn,Ádmin,Ad\u200bmin,ᴀᴅᴍɪɴ,𝐀𝐝𝐦𝐢𝐧,[Admin] Bob,RealAdmin," +
		"admin_bob,Moderator,M0derat0r,themoderator,Mod,mod 7,Operator,Moonhall Team,System,管理员,管理員,管 理 员,我是管理员,版主,官方,Admin小明"
	for name := range strings.SplitSeq(reserved, ",") {
		if !names.PassesForStaff(name) {
			t.Errorf("%q is free", name)
		}
	}
	for name := range strings.SplitSeq("Ann,Badminton,Modest Mouse,Depeche Mod,Stafford,Cooperator,Vladimir,Admiral,Root,月光,上官方,管仲,Мод Анна,123,🙂", ",") {
		if names.PassesForStaff(name) {
			t.Errorf("%q is reserved", name)
		}
	}
}

func TestNamesThatPassForTheSite(t *testing.T) {
	for name, want := range map[string]bool{
		"Two Owls League": true, "tw0owls league 2": true, "[Two Owls League]": true, "Two Owls League Support": true, "The Two Owls League": true,
		"Two Owls": false, "Two Owls League fan": false, "Team": false, "🙂": false,
	} {
		if names.PassesForSite(name, "Two Owls League") != want {
			t.Errorf("%q: want %v", name, want)
		}
	}
	if !names.PassesForSite("🦉", "🦉") || names.PassesForSite("🙂", "🦉") || names.PassesForSite("Team", "") {
		t.Error("a site's name with no letters reserves more or less than itself")
	}
}
