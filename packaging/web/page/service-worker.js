// Keeps the site for use offline. The build fills in these two, so each release has a new worker.
const RELEASE = "$release";
const PARTS = Object.keys($sizes);

const HOME = registration.scope;
const IS_PART = /\/(runtime|game)-[0-9a-f]{12}\//;
const PATIENCE = 3000; // milliseconds, for a network that is there but does not answer
const opened = () => caches.open(`nnsim ${HOME}`);

async function keepRelease() {
  const cache = await opened();
  for (const name of [...PARTS, "icon.png", "manifest.json"]) {
    if (!(await cache.match(name))) await cache.add(name); // the page has kept the large ones
  }
  // The page comes last, so that the one that is kept never lacks a part.
  const page = await fetch("index.html", { cache: "no-cache" });
  const text = await page.text();
  if (!PARTS.every((name) => text.includes(name))) throw new Error(`${RELEASE} has been replaced.`);
  await cache.put(HOME, new Response(text, { headers: { "Content-Type": "text/html" } }));
  await skipWaiting();
}

async function dropOlderReleases() {
  const cache = await opened();
  for (const { url } of await cache.keys()) {
    if (IS_PART.test(url) && !PARTS.some((name) => url.endsWith(name))) await cache.delete(url);
  }
  await clients.claim();
}

// A part never changes under its name. For all else the server comes first, which brings a new
// release at the next start.
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  const kept = await (await opened()).match(address);
  if (!kept) return fetch(request);
  if (IS_PART.test(address)) return kept;
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status < 500 ? response : kept),
    () => kept,
  );
  return Promise.race([fresh, new Promise((done) => setTimeout(done, PATIENCE, kept))]);
}

oninstall = (event) => event.waitUntil(keepRelease());
onactivate = (event) => event.waitUntil(dropOlderReleases());
onfetch = (event) => {
  const { method, url } = event.request;
  if (method == "GET" && url.startsWith(HOME)) event.respondWith(answer(event.request));
};
