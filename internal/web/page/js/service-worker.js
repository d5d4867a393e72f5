// Keeps the static site for use offline. tools/site puts BUILD before this, and the two beside index.html.
//
// A build's scripts and engine are in a folder of its own, and never change. The page that names them comes from the
// network if it can. A new service worker waits until the old one's pages are closed, as they need its files.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = service.registration;

/** Other sites may share the host's caches. No address holds a space, so this starts the names of ours alone. */
const OURS = `luck ${scope} `;
const CACHE = OURS + BUILD.folder;
/** How many milliseconds the network has to give a newer page. */
const WAIT = 3000;

/** Returns the names of our caches, the oldest first. */
async function ours() {
  return (await caches.keys()).filter((name) => name.startsWith(OURS));
}

async function install() {
  await caches.delete(CACHE); // if this build is deployed a second time, it is the newest again
  const cache = await caches.open(CACHE);
  await cache.addAll(
    BUILD.files.map((file) => new Request(file, { cache: file.startsWith(BUILD.folder) ? "force-cache" : "no-cache" })),
  );
  // The page goes in last, so a cache that has one is whole.
  await cache.put(scope, new Response(BUILD.page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function activate() {
  const names = await ours();
  const older = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  await Promise.all(older.map((name) => caches.delete(name)));
  await service.clients.claim();
}

/** @param {string} url */
async function kept(url) {
  for (const cacheName of (await ours()).reverse()) {
    const response = await caches.match(url, { cacheName });
    if (response) return response;
  }
  return undefined;
}

/**
 * @param {Request} request
 * @param {string} url under which a copy is kept
 */
async function fresh(request, url) {
  const fetched = fetch(request);
  /** @type {Response | undefined} */
  const response = await Promise.race([fetched.catch(() => undefined), new Promise((end) => setTimeout(end, WAIT))]);
  return response && response.status < 400 ? response : ((await kept(url)) ?? fetched);
}

service.addEventListener("install", (event) => event.waitUntil(install()));
service.addEventListener("activate", (event) => event.waitUntil(activate()));
service.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (/^luck-[0-9a-f]{12}\//.test(name)) event.respondWith(kept(scope + name).then((copy) => copy ?? fetch(request)));
  else if (name === "" || name === "index.html") event.respondWith(fresh(request, scope));
  else if (BUILD.files.includes(name)) event.respondWith(fresh(request, scope + name));
});
