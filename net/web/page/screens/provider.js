// The controls for signing in by OpenID Connect.
/** @import { App } from "../app.js" */
/** @import { Attempt } from "../ui/attempt.js" */
import { leaveForProvider, provider } from "../provider.js";
import { isOn } from "../site.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { button, field } from "../ui/parts.js";
import { PASSWORD_INPUT } from "./entry.js";

/** Nothing where there is no provider. @param {Attempt} attempt @param {() => Promise<unknown>} leave */
export const providerButton = (attempt, leave) =>
  isOn("oidc") && button(t("Continue with {provider}", { provider }), () => attempt.run(leave), { class: "primary provider" });

/**
 * Where an account is linked to the provider, or parted from it.
 * @param {App} app @param {Attempt} attempt @param {import("./sign-out.js").Ways} ways Those that the account has.
 */
export function providerPanel(app, attempt, ways) {
  const onsubmit = attempt.submit(async ({ password }, form) => {
    if (!ways.oidc) return leaveForProvider(app, { link: true, password });
    await app.api.post("oidc/unlink", { password });
    ways.oidc = false;
    form.reset();
  });
  const onlyWay = ways.oidc && !(ways.password && isOn("password"));
  return isOn("oidc") && !ways.service && h("form.panel.stack", { key: "provider", onsubmit },
    h("h2", provider),
    h("p.muted", ways.oidc ? t("You can sign in with {provider}.", { provider }) : t("Link this account, and you can sign in to it with {provider}.", { provider })),
    !onlyWay && [ways.password && field(t("Password"), PASSWORD_INPUT), attempt.problem(), h("button.button", ways.oidc ? t("Unlink") : t("Link"))]);
}
