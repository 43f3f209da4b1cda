// The script of frame.html, which stands between a table (table/custom.js) and a custom widget's
// page. It holds that page in a frame of its own, so that its policy says where the page may go: nowhere.
{
  /** Runs in the page, before the page's own scripts. */
  const prelude = () => {
    /** @type {((state: unknown) => void)[]} */
    const watchers = [];
    /** @type {unknown} */
    let latest;
    const tell = (/** @type {object} */ message) => parent.postMessage(message, "*");
    addEventListener("message", ({ source, data: { state, style } }) => {
      if (source !== parent) return;
      Object.assign(document.documentElement.style, style);
      document.documentElement.lang = state.language;
      latest = state;
      for (const watcher of watchers) watcher(state);
    });
    // The table drops a choice whose press began before the ask could be seen. A later choice is not that press's.
    const PRESS_LASTS_MS = 1000;
    let press = { at: 0, until: 0 };
    addEventListener("pointerdown", ({ timeStamp }) => (press = { at: Date.now() - (performance.now() - timeStamp), until: Infinity }), true);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (press.until = Date.now() + PRESS_LASTS_MS), true);
    addEventListener("keydown", () => (press.until = 0), true);
    addEventListener("error", () => tell({ type: "failed" }));
    addEventListener("DOMContentLoaded", () => tell({ type: "ready" }));
    const moonhall = {
      /** @param {(state: unknown) => void} draw */
      watch(draw) {
        watchers.push(draw);
        if (latest) draw(latest);
      },
      choose: (/** @type {{ id: string }} */ choice) => tell({ type: "choose", id: choice.id, pressedAt: Date.now() < press.until ? press.at : undefined }),
    };
    Object.assign(window, { moonhall });
  };

  const FILLING = "display: block; width: 100%; height: 100vh; margin: 0; border: 0;";
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "allow-scripts");
  frame.style.cssText = document.body.style.cssText = FILLING;

  addEventListener("message", ({ source, data }) => {
    if (source === frame.contentWindow) parent.postMessage(data, "*");
    else if (source === parent && data.state) frame.contentWindow?.postMessage(data, "*");
    else if (source === parent) {
      // The tag is in two parts, or it would end the script that it stands in.
      frame.srcdoc = `<!doctype html><style>body { ${FILLING} }</style><script>(${prelude})()<${"/"}script>${data.html}`;
      frame.title = data.title;
      document.body.append(frame);
    }
  });
}
