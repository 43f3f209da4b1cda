// The way from any chat to a block. A page with no hall, such as the workbench, has none.
/** @import { App } from "../app.js" */
import { Refusal } from "../../sdk/index.js";
import { kept } from "../../sdk/storage.js";
import { t } from "./language.js";

/** @type {App | null} */
let hall = null;

/** @param {App} app Once its user is known. */
export function offerBlocks(app) {
  hall = app;
  void carryMutesOver(app);
}

/** @param {string} userId */
export const canBlock = (userId) => Boolean(hall && userId) && userId !== hall?.client?.user?.id;

/** @param {{ id: string, name: string }} person */
export async function block({ id, name }) {
  await hall?.api.post("blocks", { user_id: id });
  hall?.toast(t("{name} is blocked, and is not told. You can undo that under “Friends”.", { name }));
}

/** Earlier releases kept a list of muted players in the browser. What the server does not take now waits for the next visit. @param {App} app */
async function carryMutesOver({ api, client }) {
  const key = `moonhall:muted:${client?.user?.id}`;
  const { token } = api;
  /** @type {[id: string, name: string][]} */
  const muted = JSON.parse(kept.getItem(key) ?? "[]");
  for (const [index, [id]] of muted.entries()) {
    if (api.token !== token) return; // someone else has signed in
    try {
      await api.post("blocks", { user_id: id });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "not_found") return;
    }
    kept.setItem(key, JSON.stringify(muted.slice(index + 1)));
  }
  kept.removeItem(key);
}
