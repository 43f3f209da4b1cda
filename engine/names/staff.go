package names

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// lookalikes gives letters that are drawn alike one form. It works on lower case, so it
// also has the letters whose capitals are alike.
var lookalikes = func() *strings.Replacer {
	pairs := []string{"rn", "m"}
	for plain, alike := range map[string]string{
		"a": "4@аαɑᴀ", "c": "сᴄ", "d": "ԁᴅđɗ", "e": "3еεᴇ", "f": "ꜰғ", "h": "нһηʜ", "i": "l1!|іӏιıɪɩłʟ", "m": "мμᴍ", "n": "пνɴո",
		"o": "0оοօᴏø", "p": "рρᴘ", "r": "гʀ", "s": "5$ѕꜱ", "t": "7тτᴛ", "u": "υսᴜ", "y": "уʏ",
		"员": "員貟", "运": "運", "营": "營", "长": "長", "网": "網", "统": "統", "管": "菅", "理": "裡里",
	} {
		for _, r := range alike {
			pairs = append(pairs, string(r), plain)
		}
	}
	return strings.NewReplacer(pairs...)
}()

// outline is what is left of a text to a quick eye: its letters, without their marks.
func outline(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, lookalikes.Replace(norm.NFD.String(Key(text))))
}

func outlines(words string) (list []string) {
	for word := range strings.FieldsSeq(words) {
		list = append(list, outline(word))
	}
	return list
}

var (
	// staffWords are reserved as any word of a name. "Badminton" is free.
	staffWords = outlines("admin admins sysadmin moderator moderators operator staff moonhall")
	// staffNames are reserved only as a whole name, being harmless beside other words.
	staffNames = outlines("mod mods system support official server 系统 官方 客服 运营 管理")
	// staffParts are reserved anywhere, as they are in no other word, or in a script with no spaces.
	staffParts = outlines("administrator moderator 管理员 版主 运营者 站长 网管 超管 官方客服 官方账号 系统消息 系统通知 工作人员")
	// siteWords are reserved only beside the site's name.
	siteWords = outlines("the team help 团队")

	nameWords = regexp.MustCompile(`[\p{Lu}\d@$]*[\p{Ll}\p{M}\d@$]*`)
)

// PassesForStaff says whether a name could be taken for that of an admin or a moderator.
func PassesForStaff(name string) bool {
	whole := outline(name)
	if slices.ContainsFunc(staffParts, func(part string) bool { return strings.Contains(whole, part) }) {
		return true
	}
	words := slices.Concat([]string{name}, strings.Fields(name), nameWords.FindAllString(norm.NFKC.String(name), -1))
	return isAmong(staffNames, name) || slices.ContainsFunc(words, func(word string) bool { return isAmong(staffWords, word) })
}

// PassesForSite says whether a name could be taken for the site's own, alone or as in "Harbour Support".
func PassesForSite(name, site string) bool {
	plain := outline(site)
	if plain == "" {
		return site != "" && Key(name) == Key(site)
	}
	forms := []string{plain}
	for _, word := range slices.Concat(staffNames, siteWords) {
		forms = append(forms, plain+word, word+plain)
	}
	return isAmong(forms, name)
}

// isAmong reads the digits and signs at a word's ends both as letters and as trimming.
func isAmong(reserved []string, word string) bool {
	noLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	return slices.ContainsFunc([]string{word, strings.TrimRightFunc(word, noLetter), strings.TrimFunc(word, noLetter)},
		func(form string) bool { return slices.Contains(reserved, outline(form)) })
}
