/** @import * as Declared from "./index.js" */
import { kept, keptInTab } from "./storage.js";

/** @implements {Declared.Refusal} */
export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.name = "Refusal";
    this.code = code;
  }
}

/**
 * Resolves a path against a server's URL, which may end in a prefix with no slash.
 * @param {string | URL} server @param {string} path
 */
export function locate(server, path) {
  const base = new URL(server, globalThis.location?.href);
  base.pathname = base.pathname.replace(/\/?$/, "/");
  return new URL(path, base);
}

/** @param {string | URL} server */
export const tokenKey = (server) => `moonhall:token:${locate(server, "").pathname}`;

/** @type {typeof Declared.savedToken} */
export const savedToken = (server) => keptInTab.getItem(tokenKey(server)) ?? kept.getItem(tokenKey(server)) ?? "";

/** @implements {Declared.Api} */
export class Api {
  #server;
  language = "";

  /** @param {string | URL} server */
  constructor(server, token = "") {
    this.#server = server;
    this.token = token;
  }

  /** @param {string} name */
  guest(name) {
    return this.#signIn("guest", { name });
  }

  /** @param {string} name @param {string} password */
  register(name, password) {
    return this.#signIn("register", { name, password });
  }

  /** @param {string} name @param {string} password */
  login(name, password) {
    return this.#signIn("login", { name, password });
  }

  /** @param {string} token @param {string} password */
  reset(token, password) {
    return this.#signIn("reset", { token, password });
  }

  async deleteAccount(password = "") {
    await this.post("delete", { password });
    this.token = "";
  }

  /** @returns {Promise<Declared.MyGames>} */
  myGames() {
    return this.get("me/games");
  }

  /** @param {string} path @param {Record<string, string>} [query] */
  get(path, query) {
    return this.#call(query ? `${path}?${new URLSearchParams(query)}` : path, {});
  }

  /** @param {string} path @param {object} [body] */
  post(path, body = {}) {
    return this.#call(path, { method: "POST", body: JSON.stringify(body) });
  }

  /** @param {string} path @param {object} body @returns {Promise<Declared.Grant>} */
  async #signIn(path, body) {
    const grant = await this.post(path, body);
    this.token = grant.token;
    return grant;
  }

  /** @param {string} path @param {RequestInit} request @returns {Promise<Declared.Data>} */
  async #call(path, request) {
    const url = locate(this.#server, `api/${path}`);
    const headers = { "Content-Type": "application/json", ...(this.token && { Authorization: `Bearer ${this.token}` }) };
    if (this.language) url.searchParams.set("lang", this.language);
    let response, body;
    try {
      response = await fetch(url, { ...request, headers });
      body = await response.json();
    } catch {
      throw new Refusal("offline", `no Moonhall server answers at ${locate(this.#server, "")}`);
    }
    if (!response.ok) throw new Refusal(body.code, body.message);
    return body;
  }
}
