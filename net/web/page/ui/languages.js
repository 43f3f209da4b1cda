import { h } from "./dom.js";
import { icon } from "./icons.js";
import { chooseLanguage, language, t, translations } from "./language.js";

/** Each language is named in itself, for someone who cannot read the present one. @param {string} code */
export function languageName(code) {
  const { baseName } = new Intl.Locale(code); // browsers name nothing with an extension, such as en-x-pirate
  const name = new Intl.DisplayNames(baseName, { type: "language" }).of(baseName) ?? baseName;
  const [, extension] = /-[a-z\d]-(.*)/.exec(code) ?? [];
  return extension ? `${name} (${extension})` : name;
}

const choices = translations.languages.map((code) => ({ code, name: languageName(code) }));

export const languagePicker = () => choices.length > 1 && h("label.languages", icon("globe"),
  h("select", { "aria-label": t("Language"), value: language, onchange: (/** @type {any} */ event) => chooseLanguage(event.target.value) },
    choices.map(({ code, name }) => h("option", { value: code, lang: code }, name))));
