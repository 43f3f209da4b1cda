import { h } from "./dom.js";
import { icon } from "./icons.js";
import { chooseLanguage, language, t, translations } from "./language.js";

/** Each language is named in itself, for someone who cannot read the present one. @param {string} code */
export const languageName = (code) => new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;

const choices = translations.languages.map((code) => ({ code, name: languageName(code) }));

export const languagePicker = () => choices.length > 1 && h("label.languages", icon("globe"),
  h("select", { "aria-label": t("Language"), value: language, onchange: (/** @type {any} */ event) => chooseLanguage(event.target.value) },
    choices.map(({ code, name }) => h("option", { value: code, lang: code }, name))));
