// The server puts this before the scripts of a game's own page. That page is sandboxed and has no
// storage, so it gets one in memory, in which the SDK's savedToken finds the token of the page's room.
{
  const hall = new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const [, token, ownHash] = /^#room-token=([\w.-]+)(.*)/.exec(location.hash) ?? [];
  // Players copy the address to invite others.
  if (token) history.replaceState(null, "", location.pathname + location.search + ownHash);

  class SocketThatNeverOpens extends EventTarget {
    send() {}
    close() {}
  }

  /** After a reload or a link, the hall sends the player back here with a token. */
  const fetchToken = () => {
    const page = location.href.slice(hall.href.length);
    location.replace(`${hall}?${new URLSearchParams({ page })}`);
    // Until the browser has left, the page must not be refused and go somewhere else.
    Object.assign(window, { WebSocket: SocketThatNeverOpens });
    return "pending";
  };

  /** Its items are its own properties, as with a real one. */
  class MemoryStorage {
    get length() {
      return Object.keys(this).length;
    }

    /** @param {number} index */
    key(index) {
      return Object.keys(this)[index] ?? null;
    }

    /** @param {string} key @returns {string | null} */
    getItem(key) {
      if (key === `moonhall:token:${hall.pathname}`) return token ?? fetchToken();
      return Object.hasOwn(this, key) ? String(Reflect.get(this, key)) : null;
    }

    /** @param {string} key @param {unknown} value */
    setItem(key, value) {
      Reflect.set(this, key, String(value));
    }

    /** @param {string} key */
    removeItem(key) {
      Reflect.deleteProperty(this, key);
    }

    clear() {
      for (const key of Object.keys(this)) this.removeItem(key);
    }
  }

  for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { value: new MemoryStorage() });
}
