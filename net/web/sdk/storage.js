// A browser that blocks site data throws at any touch of its storage. What it refuses lasts as long as the page.

/** @param {"localStorage" | "sessionStorage"} name */
function guarded(name) {
  /** @type {Map<string, string>} */
  const refused = new Map();
  return {
    /** @param {string} key */
    getItem(key) {
      try {
        return refused.get(key) ?? globalThis[name].getItem(key);
      } catch {
        return null;
      }
    },
    /** Returns whether it will outlast a reload. @param {string} key @param {string} value */
    setItem(key, value) {
      try {
        globalThis[name].setItem(key, value);
        refused.delete(key);
      } catch {
        refused.set(key, value);
      }
      return !refused.has(key);
    },
    /** @param {string} key */
    removeItem(key) {
      refused.delete(key);
      if (this.getItem(key) !== null) globalThis[name].removeItem(key);
    },
  };
}

export const kept = guarded("localStorage");
export const keptInTab = guarded("sessionStorage");
