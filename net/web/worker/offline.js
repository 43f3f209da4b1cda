// The service worker of a packed game. It keeps one whole version of the site, and serves that before the network.
// The pack puts its version and its list of files before this.
const { pack } = /** @type {{ pack: { version: string, files: string[] } }} */ (/** @type {unknown} */ (self));
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = worker.registration.scope;
const PREFIX = `moonhall ${SITE} `;
const CACHE = PREFIX + pack.version;

/** @param {Cache} cache @param {string} file */
async function keep(cache, file) {
  const url = SITE + file.split("/").map(encodeURIComponent).join("/");
  const response = await fetch(`${url}?v=${pack.version}`);
  if (!response.ok) throw new Error(`cannot fetch ${file}`);
  // A copy, as a page cannot be opened from a response that was redirected.
  await cache.put(url, new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
}

/** Pictures and sounds that this version has dropped stay, for a game that began on an earlier one. */
async function replaceEarlier() {
  const cache = await caches.open(CACHE);
  for (const name of await caches.keys()) {
    if (!name.startsWith(PREFIX) || name === CACHE) continue;
    const earlier = await caches.open(name);
    for (const request of await earlier.keys()) {
      const response = request.url.startsWith(`${SITE}games/`) && !(await cache.match(request)) && (await earlier.match(request));
      if (response) await cache.put(request, response);
    }
    await caches.delete(name);
  }
  await worker.clients.claim();
}

/** A request may still come after the next version has taken this one's files over. @param {Request} request */
async function serve(request) {
  const [url] = request.url.split(/[?#]/);
  const file = url === SITE ? `${SITE}index.html` : url;
  return (await caches.match(file, { cacheName: CACHE })) ?? (await caches.match(file)) ?? fetch(request);
}

worker.addEventListener("install", (event) =>
  event.waitUntil(caches.open(CACHE).then((cache) => Promise.all(pack.files.map((file) => keep(cache, file)))).then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(replaceEarlier()));
worker.addEventListener("fetch", (event) => event.request.method === "GET" && event.request.url.startsWith(SITE) && event.respondWith(serve(event.request)));
