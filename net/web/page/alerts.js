// Has this browser get a user's alerts by Web Push. worker.js shows them.
/** @import { App } from "./app.js" */
import { Refusal } from "../sdk/index.js";
import { kept } from "../sdk/storage.js";
import { SERVER } from "./server.js";
import { t } from "./ui/language.js";

/** Holds the id of the user who opted in, as a browser has one subscription. */
const OPTED_IN = `moonhall:alerts:${SERVER.pathname}`;
const WORKER = new URL("worker.js", SERVER).href;
/** Where the worker finds what it needs to subscribe again. */
const SUBSCRIBER = new URL("alert-subscriber", SERVER);

/** @param {App} app */
const words = ({ client }) => ({
  titles: Object.fromEntries(client?.games.map(({ id, title }) => [id, title]) ?? []),
  language: document.documentElement.lang,
  turn: t("It is your turn."),
  reminder: t("It is still your turn."),
  deadline: t("Your time runs out {when}."),
  offer: t("You have an offer to answer."),
  end: t("The game is over."),
  rematch: t("You are asked for a rematch."),
  challenge: t("You are challenged to a game."),
  table: t("Your seat is ready."),
});

const trustedWorker = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("worker", { createScriptURL: () => WORKER });

/** @param {App} app @returns {"on" | "off" | "blocked" | "insecure" | "unsupported"} */
export function alertsState({ client }) {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in globalThis && "Notification" in globalThis && navigator.serviceWorker)) return "unsupported";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && kept.getItem(OPTED_IN) === client?.user?.id ? "on" : "off";
}

/** @param {App} app */
async function subscribe(app) {
  const { api } = app;
  const { key } = await api.get("push");
  let subscription;
  try {
    await navigator.serviceWorker.register(trustedWorker?.createScriptURL("") ?? WORKER);
    const { pushManager } = await navigator.serviceWorker.ready;
    const options = { userVisibleOnly: true, applicationServerKey: key };
    subscription = await pushManager.subscribe(options).catch(async () => {
      await (await pushManager.getSubscription())?.unsubscribe(); // it was for the key of an earlier store
      return pushManager.subscribe(options);
    });
    const forWorker = await caches.open("alerts");
    await forWorker.put(new URL("alert-words", SERVER), new Response(JSON.stringify(words(app))));
    await forWorker.put(SUBSCRIBER, new Response(JSON.stringify({ token: api.token, key })));
  } catch {
    throw new Refusal("offline", t("this browser cannot reach its push service"));
  }
  await api.post("push/subscribe", subscription);
}

/** Call it from a tap, or the browser will not ask. @param {App} app */
export async function turnAlertsOn(app) {
  if (await Notification.requestPermission() !== "granted") return;
  await subscribe(app);
  kept.setItem(OPTED_IN, app.client?.user?.id ?? "");
}

/** @param {App} app */
export async function turnAlertsOff({ api }) {
  await api.post("push/unsubscribe");
  await dropSubscription();
}

/** Ends this browser's alerts, even if the server cannot be told. */
export async function dropSubscription() {
  kept.removeItem(OPTED_IN);
  await (await caches.open("alerts")).delete(SUBSCRIBER);
  await (await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription())?.unsubscribe();
}

/** After each sign-in: a subscription ends with its token, and a browser may change it. @param {App} app */
export function renewAlerts(app) {
  if (alertsState(app) === "on") subscribe(app).catch(() => {}); // the next visit tries again
}

/** Takes a room's alert down, once the player is there. @param {string} roomId */
export async function clearAlert(roomId) {
  if (!kept.getItem(OPTED_IN)) return;
  const registration = await navigator.serviceWorker?.getRegistration();
  for (const notification of await registration?.getNotifications() ?? []) if (notification.tag.split(" ")[0] === roomId) notification.close();
}

/** Goes to the room of an alert that was tapped while this tab is open. */
export function followAlerts() {
  if (!navigator.serviceWorker) return;
  navigator.serviceWorker.onmessage = ({ data }) => (location.hash = data.open);
}
