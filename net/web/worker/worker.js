// The service worker. It shows alerts, opens their rooms and renews their subscription. It leaves every request alone.

/**
 * @typedef {object} Alert
 * @property {"turn" | "reminder" | "offer" | "end" | "rematch" | "challenge" | "table"} kind
 * @property {string} room_id
 * @property {string} game
 * @property {string} title
 * @property {number} [remaining_ms] When it was sent.
 * @property {number} [deadline_at] In Unix milliseconds.
 */
/** @typedef {Record<Alert["kind"] | "language" | "deadline", string> & { titles?: Record<string, string> }} Words */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** The page leaves its words here, as it knows the player's language. @returns {Promise<Partial<Words>>} */
const savedWords = async () => (await caches.match(`${scope}alert-words`))?.json() ?? {};

/** @param {number} milliseconds @param {string | undefined} language */
function fromNow(milliseconds, language) {
  const format = new Intl.RelativeTimeFormat(language);
  const minutes = milliseconds / 60_000;
  if (minutes >= 47.5 * 60) return format.format(Math.round(minutes / 60 / 24), "day");
  if (minutes >= 119.5) return format.format(Math.round(minutes / 60), "hour");
  return minutes >= 2 ? format.format(Math.round(minutes), "minute") : format.format(Math.round(minutes * 60), "second");
}

/** @param {Alert} alert */
async function show({ kind, room_id, game, title, remaining_ms = 0, deadline_at = Infinity }) {
  const words = await savedWords();
  const left = Math.min(remaining_ms, deadline_at - Date.now()); // a slow clock must not promise more than there was
  const deadline = left > 0 && words.deadline?.replace("{when}", fromNow(left, words.language));
  await worker.registration.showNotification(words.titles?.[game] ?? title, /** @type {NotificationOptions} */ ({
    body: [words[kind], deadline].filter(Boolean).join(" "), lang: words.language,
    icon: `${scope}page/icon`, renotify: true,
    tag: kind === "offer" ? `${room_id} offer` : room_id, // it must not replace word of a turn
  }));
}

/** A second tab would take the connection from the first, so one that is open is used. @param {string} roomId */
async function open(roomId) {
  const hash = `#/room/${roomId}`;
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const hall = tabs.find(({ url }) => url.split(/[?#]/)[0] === scope);
  hall?.postMessage({ open: hash });
  await (hall ? hall.focus() : worker.clients.openWindow(scope + hash));
}

/** Gives the server the subscription that replaces one which the browser has ended. */
async function resubscribe() {
  /** @type {{ token: string, key: string } | undefined} The page leaves it here while alerts are on. */
  const subscriber = await (await caches.match(`${scope}alert-subscriber`))?.json();
  if (!subscriber) return;
  const subscription = await worker.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: subscriber.key });
  await fetch(`${scope}api/push/subscribe`, { method: "POST", headers: { Authorization: `Bearer ${subscriber.token}` }, body: JSON.stringify(subscription) });
}

worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(resubscribe()));
worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.tag.split(" ")[0]));
});
