import { h } from "./dom.js";
import { t } from "./language.js";

/** @typedef {1 | 2 | 3} Level */

/** @param {number} level */
export const levelName = (level) => [t("Easy"), t("Normal"), t("Hard")][level - 1];

/** @param {number | undefined} level @param {(level: Level) => void} choose */
export function levelSelect(level, choose) {
  const onchange = (/** @type {any} */ event) => choose(/** @type {Level} */ (Number(event.target.value)));
  return h("select.level", { "aria-label": t("Level of bots"), value: level ?? 2, onchange },
    [1, 2, 3].map((value) => h("option", { value }, [t("Easy bots"), t("Normal bots"), t("Hard bots")][value - 1])));
}
