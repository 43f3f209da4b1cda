/** @import { Flaw } from "../page/flaws/flaws.js" */
/** @import { Sight, Widget } from "./types.js" */
import { h } from "../page/ui/dom.js";
import { excerpt, whereIs } from "./inspector.js";

/** Those of `moonhall shot`. */
const SCREENS = [{ name: "Phone", width: 360, height: 640 }, { name: "Landscape", width: 740, height: 340 }, { name: "Desktop", width: 1280, height: 800 }];

/** @typedef {Flaw & Partial<Widget>} Placed */

/** @param {Placed} flaw */
const describe = ({ kind, detail, type, place }) => h("details.flaw",
  h("summary", place && h("b", `${whereIs(place)}: `), `${kind}: `, type && `in the ${type} widget, `, detail),
  place && excerpt(place));

/** One seat's table on each of three screens, with what does not fit there. */
export class Fit {
  /** @type {Map<string, Placed[]>} By screen, once it has been checked. */
  #flaws = new Map();
  /** @type {Map<string, object>} By screen, its latest report. */
  #reports = new Map();
  /** @type {Sight | null} */
  #sight = null;
  #sent = "";
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    addEventListener("message", ({ source, data }) => {
      const frame = this.#frames().find(({ contentWindow }) => contentWindow === source);
      if (frame && data.ready) this.#show(frame);
      else if (frame) this.#place(frame.title, data.flaws);
    });
  }

  #frames() {
    return [.../** @type {NodeListOf<HTMLIFrameElement>} */ (document.querySelectorAll(".screen > .glass > iframe"))];
  }

  /** @param {HTMLIFrameElement} frame */
  #show(frame) {
    frame.contentWindow?.postMessage(this.#sight, location.origin);
  }

  /** Asks the server for the line of each flaw's widget. @param {string} screen @param {Flaw[]} flaws */
  async #place(screen, flaws) {
    this.#reports.set(screen, flaws);
    const placed = await Promise.all(flaws.map(async (flaw) => {
      const query = new URLSearchParams({ game: this.#sight?.room.game ?? "", path: flaw.widget });
      return { ...flaw, ...await fetch(`widget?${query}`).then((reply) => reply.json()).catch(() => ({})) }; // the page says when the server is away
    }));
    if (this.#reports.get(screen) !== flaws) return;
    this.#flaws.set(screen, placed);
    this.#redraw();
  }

  /** @param {Sight} sight @param {string} language @param {string} edition Of the game's texts and assets, which a screen reads as it loads. */
  view(sight, language, edition) {
    const sent = JSON.stringify(sight);
    this.#sight = sight;
    if (sent !== this.#sent) for (const frame of this.#frames()) this.#show(frame);
    this.#sent = sent;
    return h("div.screens", SCREENS.map(({ name, width, height }) => {
      const flaws = this.#flaws.get(name);
      return h("section.screen", { key: name, "data-size": name, style: { "--width": `${width}px`, "--height": `${height}px` } },
        h("h2", `${name}, ${width} × ${height}`),
        h("div", { role: "status" }, !flaws ? "Looking…" : flaws.length === 0 ? "Everything fits." : h("div.trouble.mild", flaws.map(describe))),
        h("div.glass", h("iframe", { key: `${language} ${sight.room.game} ${edition}`, title: name, src: `screen.html?${new URLSearchParams({ lang: language })}` })));
    }));
  }
}
