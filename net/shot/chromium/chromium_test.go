package chromium

import (
	"slices"
	"testing"
)

func TestEdgeAndChromeAreLookedForWhereEachSystemPutsThem(t *testing.T) {
	env := map[string]string{"HOME": "/Users/me", "ProgramFiles(x86)": `D:\Old`, "LocalAppData": `D:\Me`}
	for system, wanted := range map[string][]string{
		"linux":   {"chromium", "google-chrome", "microsoft-edge"},
		"darwin":  {"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge", "/Users/me/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"},
		"windows": {`D:\Old\Microsoft\Edge\Application\msedge.exe`, `D:\Me\Google\Chrome\Application\chrome.exe`},
	} {
		for _, program := range wanted {
			if !slices.Contains(programs(system, func(name string) string { return env[name] }), program) {
				t.Errorf("on %s, %s is not looked for", system, program)
			}
		}
	}
}
