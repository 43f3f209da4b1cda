// Runs before the page, and stands in for its server: the page draws whatever it is told,
// and no move gets an answer.
(() => {
  const MOST_TAPS = 4;
  /** @type {Socket | undefined} */
  let socket;
  let rooms = 0;
  let failure = "";
  /** What went wrong last, though the page may get by. */
  let mishap = "";

  class Socket {
    /** @type {((event: { data: string }) => void) | null} */
    onmessage = null;
    welcomed = false;

    constructor() {
      socket = this;
    }

    /** @param {object} message */
    tell(message) {
      this.onmessage?.({ data: JSON.stringify(message) });
    }

    /** @param {string} text */
    send(text) {
      const { type, id } = JSON.parse(text);
      if (type === "ping") queueMicrotask(() => this.tell({ type: "ok", id }));
    }

    close() {
      socket = undefined;
    }
  }

  const checks = () => import(new URL("page/flaws/flaws.js", location.href).href);
  const drawn = () => new Promise((resolve) => setTimeout(resolve));
  /** @param {string} selector */
  const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.getClientRects().length > 0);

  /** @param {Element | undefined} element */
  function tap(element) {
    // A key says that this is no second half of a double tap.
    document.querySelector(".table")?.dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" }));
    element?.dispatchEvent(new PointerEvent("click", { bubbles: true }));
    return drawn();
  }

  /** Opens a form or a stack, or begins a move, and says whether that has led to something new. */
  async function goDeeper() {
    const dock = () => new XMLSerializer().serializeToString(all(".dock")[0] ?? document.head).replace(/\d+:\d\d/g, "");
    const before = dock();
    const [fanned] = all(".fanned[data-spot=open]");
    await tap(fanned ?? all(".answer button").find((button) => button.textContent?.endsWith("…")) ??
      all(".aiming .primary")[0] ?? all("[data-spot=aimed], [data-movable]:not([data-spot=quiet]), [data-spot=open]:not([aria-pressed=true])")[0]);
    return (dock() !== before || (!fanned && all(".fanned").length > 0)) && !document.querySelector("[aria-busy=true]");
  }

  /** One of each widget, though each seat may have it. @param {Element[]} buttons */
  function distinct(buttons) {
    const nameOf = (/** @type {Element} */ button) => `${button.closest("[data-widget]")?.getAttribute("data-widget")} ${button.matches(".folded") || button.textContent}`;
    return [...new Map(buttons.map((button) => [nameOf(button), button])).values()];
  }

  /** Brings up each view of a table in turn, and names it. @param {boolean} hidden Whether to open folds and tabs. */
  async function* views(hidden) {
    yield "";
    const folds = hidden ? distinct(all(".stage .folded")) : [];
    for (const [n, fold] of folds.entries()) {
      await tap(fold);
      yield `fold${n + 1}`;
      await tap(all(".reading")[0]);
    }
    const open = all(".stage [role=tab][aria-selected=true]");
    const tabs = hidden ? distinct(all(".stage [role=tab][aria-selected=false]")) : [];
    for (const [n, tab] of tabs.entries()) {
      await tap(tab);
      yield `tab${n + 1}`;
    }
    if (tabs.length > 0) for (const tab of open) await tap(tab);
    for (let n = 1; n <= MOST_TAPS && await goDeeper(); n++) yield `tap${n}`;
  }

  let tour = views(false);
  const puppet = {
    async loaded() {
      while (!socket && !failure) await drawn();
      if (failure) throw new Error(failure);
      return true;
    },

    trouble: () => failure || mishap,

    /** @param {{ game: object, room: object, seat: number, step: object, hidden: boolean }} moment */
    async show({ game, room, seat, step, hidden }) {
      await checks(); // they listen for the frames of custom widgets
      while (!socket) await drawn();
      const id = String(++rooms);
      failure = "";
      const before = document.querySelector(".table");
      if (!socket.welcomed) socket.tell({ type: "welcome", protocol: 1, user: { id: "user", name: "Ann", guest: false }, games: [game], room_id: id });
      socket.welcomed = true;
      socket.tell({ type: "games", games: [game] });
      socket.tell({ type: "room", you: seat ? [seat] : [], room: { ...room, id, game_id: id } });
      socket.tell(step);
      do await drawn(); while (!failure && [null, before].includes(document.querySelector(".table:has(.stage)")));
      tour = views(hidden);
      return true;
    },

    /** The next view of the moment and its flaws, or none when all have been seen. */
    async next() {
      const { flawsOfPage } = await checks();
      const { value, done } = await tour.next();
      const flaws = done ? [] : await flawsOfPage();
      if (failure) throw new Error(failure);
      return done ? [] : [{ name: value, flaws }];
    },
  };

  addEventListener("error", ({ error, target }) => {
    failure ||= target instanceof HTMLScriptElement ? `cannot load ${target.src}` : (error?.stack ?? "");
  }, true);
  addEventListener("unhandledrejection", ({ reason }) => (mishap = String(reason?.stack ?? reason)));
  if (window !== top) return; // a custom widget's frame
  sessionStorage.setItem("moonhall:token:/", "none");
  Object.assign(window, { WebSocket: Socket, puppet });
})();
