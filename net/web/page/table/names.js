// A template isolates its values. This does the same for names that the rules have joined onto a text.
/** @import { Child } from "../ui/dom.js" */
import { directionOf, hasRightToLeft, isolatedIn } from "../../sdk/bidi.js";
import { Tag } from "../ui/dom.js";
import { language } from "../ui/language.js";

/** @param {string} text */
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Isolates the players' names in all the texts of a tree, which it changes. @param {Child} tree @param {{ name?: string }[]} seats */
export function isolateNames(tree, seats) {
  const names = seats.flatMap(({ name }) => name || []).sort((a, b) => b.length - a.length);
  if (names.length === 0 || (!names.some(hasRightToLeft) && directionOf(language) === "ltr")) return tree;
  // What is isolated already is passed over, and so is a name inside a longer word.
  const pattern = new RegExp(`\u2068[^\u2069]*\u2069|(^|[^\\p{L}\u2068])(${names.map(escaped).join("|")})(?!\\p{L})`, "gu");
  /** @param {Child} child @returns {Child} */
  function visit(child) {
    if (Array.isArray(child)) return child.map(visit);
    if (typeof child === "string") return child.replace(pattern, (whole, before, name) => (name && name !== child ? before + isolatedIn(child, name) : whole));
    if (child instanceof Tag) child.children = child.children.map(visit);
    return child;
  }
  return visit(tree);
}
