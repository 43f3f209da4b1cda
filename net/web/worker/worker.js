// The service worker. It shows alerts and opens their rooms, and leaves every request alone.

/**
 * @typedef {object} Alert
 * @property {"turn" | "reminder" | "end"} kind
 * @property {string} room_id
 * @property {string} game
 * @property {string} title
 * @property {number} [remaining_ms]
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
async function show({ kind, room_id, game, title, remaining_ms }) {
  const words = await savedWords();
  const deadline = remaining_ms && words.deadline?.replace("{when}", fromNow(remaining_ms, words.language));
  await worker.registration.showNotification(words.titles?.[game] ?? title, /** @type {NotificationOptions} */ ({
    body: [words[kind], deadline].filter(Boolean).join(" "), lang: words.language,
    icon: `${scope}page/art/icon-192.png`, tag: room_id, renotify: true,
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

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.tag));
});
