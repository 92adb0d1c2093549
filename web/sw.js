// Keeps one deployment's files for use offline. It answers only for those files
// and touches only caches named after its own scope.
const version = "{{version}}";
const prefix = `backoff-planner ${registration.scope} `;
const own = (name) => new URL(name, registration.scope).href;
const page = own("./");
const program = [`app-${version}.wasm`, `go-${version}.js`].map(own);
const others = ["icon.svg", "icon.png", "manifest.webmanifest", "licenses.txt"].map(own);
const fresh = (url) => new Request(url, { cache: "no-cache" });
const cached = (url) => caches.match(url, { cacheName: prefix + version, ignoreVary: true });
const slowNetworkMs = 2000;

async function install() {
  const shell = await fetch(fresh(page));
  if (!(await shell.clone().text()).includes(version)) throw new Error("the page belongs to another deployment");
  const cache = await caches.open(prefix + version);
  await cache.addAll([...program, ...others.map(fresh)]);
  await cache.put(page, shell);
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== prefix + version) await caches.delete(name);
  }
  await clients.claim();
}

// The page comes from the network if it can, so that a new deployment shows at
// once. It names its own program, so old and new files never mix.
async function newestPage() {
  const network = fetch(fresh(page));
  const slow = new Promise((resolve) => setTimeout(resolve, slowNetworkMs));
  const response = await Promise.race([network.catch(() => {}), slow]);
  return response?.ok && !response.redirected ? response : (await cached(page)) ?? network;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  if (event.request.mode === "navigate" && (url === page || url === own("index.html"))) {
    event.respondWith(newestPage());
  } else if (program.includes(url) || others.includes(url)) {
    event.respondWith(cached(url).then((response) => response ?? fetch(event.request)));
  }
});
