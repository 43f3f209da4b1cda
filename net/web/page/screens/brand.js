// The site's name, logo and pages.
/** @import { Localized } from "../site.js" */
/** @import { Child } from "../ui/dom.js" */
import { site } from "../site.js";
import { h } from "../ui/dom.js";
import { language, t, tParts } from "../ui/language.js";

/** @param {string} code */
const baseOf = (code) => code.split("-")[0];

/** @param {Localized} texts */
const inOwnLanguage = (texts) =>
  texts[language] ?? texts[Object.keys(texts).find((code) => baseOf(code) === baseOf(language)) ?? "en"] ?? Object.values(texts)[0];

/** A long name is set smaller. */
const size = site.name.length > 10 && "long";

export const brand = () => h("a.brand", { href: "#/", class: size }, h("img", { src: "page/logo", alt: "" }), h("bdi", site.name));

/** A screen that comes before the hall. @param {string} tagline "" for the site's own. @param {Child[]} parts */
export const entrance = (tagline, ...parts) => h("div.entrance",
  h("img.emblem", { src: "page/logo", alt: "" }),
  h("h1", { class: size }, site.name),
  h("p.tagline", tagline || inOwnLanguage(site.tagline ?? {}) || t("Pull up a chair. There is always a game on.")),
  parts);

/** Leads to where the operator's own users sign in. */
export const ownSignIn = () => site.sign_in_url && h("a.button.primary.provider", { href: site.sign_in_url }, t("Sign in at {site}", { site: site.name }));

/** It opens beside this page, so that a form keeps what was typed. @param {(typeof site.pages)[number]} page */
const pageLink = ({ path, title }) => h("a", { href: `${path}?lang=${language}`, target: "_blank", rel: "noopener" }, inOwnLanguage(title));

/** @param {typeof site.pages} pages */
export const pageLinks = (pages = site.pages) => pages.length > 0 && h("small.site-pages", pages.map(pageLink));

/** Goes with every button that lets someone in, or makes an account. */
export function smallPrint() {
  const terms = site.pages.find(({ id }) => id === "terms");
  return [
    terms && h("small.terms", tParts("By continuing, you accept the {terms}.", { terms: pageLink(terms) })),
    pageLinks(site.pages.filter((page) => page !== terms)),
  ];
}
