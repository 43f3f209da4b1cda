package browser

import (
	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"
)

func call[Params, Result any](tab *Tab, command cdp.Command[Params, Result], params Params) Result {
	tab.t.Helper()
	result, err := chromedp.Call(tab.ctx, command, params)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

// AnswerNotifications is the person's answer, from now on, to whether a site may notify them.
func (tab *Tab) AnswerNotifications(allow bool) {
	tab.t.Helper()
	setting := map[bool]cdpbrowser.PermissionSetting{true: "granted", false: "denied"}[allow]
	call(tab, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{Permission: &cdpbrowser.PermissionDescriptor{Name: "notifications"}, Setting: setting})
}

// BeforeEachLoad runs a script ahead of the page's own, from the next load on.
func (tab *Tab) BeforeEachLoad(script string) {
	tab.t.Helper()
	call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// Push hands a decrypted message to the first service worker of the browser, as its
// push service would.
func (tab *Tab) Push(message string) {
	tab.t.Helper()
	call(tab, serviceworker.Enable, cdp.Empty{})
	call(tab, serviceworker.DeliverPushMessage, serviceworker.DeliverPushMessageParams{
		Origin: Eval[string](tab, "location.origin"), RegistrationID: "0", Data: message,
	})
}

// WhyNotInstallable lists what keeps the browser from offering to install the page.
func (tab *Tab) WhyNotInstallable() (reasons []string) {
	tab.t.Helper()
	for _, reason := range call(tab, page.GetInstallabilityErrors, cdp.Empty{}).InstallabilityErrors {
		reasons = append(reasons, reason.ErrorID)
	}
	return reasons
}
