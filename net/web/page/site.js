// What the server says of itself in index.html. The workbench and a packed game have none of it.

/** @typedef {Record<string, string | undefined>} Localized */
/**
 * @typedef {object} Site
 * @property {string} name
 * @property {Localized} [tagline]
 * @property {{ id: string, path: string, title: Localized }[]} pages
 * @property {string[]} sign_in
 * @property {string} [provider]
 * @property {string} [sign_in_url]
 */

/** @type {Site} */
export const site = { name: "Moonhall", pages: [], sign_in: [], ...JSON.parse(document.getElementById("site")?.textContent ?? "{}") };

/** @param {"guest" | "password" | "oidc"} way */
export const isOn = (way) => site.sign_in.includes(way);
