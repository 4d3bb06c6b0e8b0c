// Fetches Python and the game, and starts them.
import { install } from "./bundle.js";

const { runtime, game } = document.body.dataset;
const SIZES = JSON.parse(document.body.dataset.sizes);
const HOME = new URL(".", location).href;
const ENVIRONMENT = { PYDANTIC_DISABLE_PLUGINS: "1", PYGAME_HIDE_SUPPORT_PROMPT: "1" };

export class NotLoaded extends Error {}
export class TooOld extends Error {}

// The service worker's own. Filling it from here spares a first visit a second download.
export const offlineCache = window.caches?.open(`nnsim ${HOME}`).catch(() => null);

async function download(name, onBytes = () => {}) {
  const cache = await offlineCache;
  try {
    const kept = await cache?.match(name);
    const response = kept ?? (await fetch(name));
    if (!response.ok) throw new Error(`error ${response.status}`);
    const chunks = [];
    const counter = new TransformStream({
      transform(chunk, onward) {
        chunks.push(chunk);
        onBytes(chunk.length);
        onward.enqueue(chunk);
      },
    });
    const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    const data = await new Response(unpacked).arrayBuffer();
    // Only now is it known to be whole, and no log-in page of the school's network.
    if (!kept) await cache?.put(name, new Response(new Blob(chunks))).catch(() => {});
    return data;
  } catch (error) {
    await cache?.delete(name);
    throw new NotLoaded(`${name}: ${error.message}`);
  }
}

async function startPython(program, standardLibrary) {
  const folder = `${HOME}${runtime}/`;
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
  ]).catch((error) => {
    throw error instanceof SyntaxError ? new TooOld() : new NotLoaded(error.message);
  });
  const files = { "pyodide.asm.wasm": await program, "python_stdlib.zip": await standardLibrary };
  // Pyodide insists on fetching these two itself, and waits for ever if it cannot compile.
  const realFetch = window.fetch;
  window.fetch = async (address, options) => {
    const data = files[String(address).replace(folder, "")];
    const headers = { "Content-Type": "application/wasm" };
    return data ? new Response(data, { headers }) : realFetch(address, options);
  };
  let timer;
  const refused = new Promise((_, fail) => {
    timer = setTimeout(() => WebAssembly.validate(files["pyodide.asm.wasm"]) || fail(new TooOld()), 5000);
  });
  const lockFileContents = { info: { abi_version: "2026_0" }, packages: {} };
  const options = { indexURL: folder, packageBaseUrl: folder, env: ENVIRONMENT };
  try {
    return await Promise.race([loadPyodide({ ...options, createPyodideModule, lockFileContents }), refused]);
  } finally {
    window.fetch = realFetch;
    clearTimeout(timer);
  }
}

// `onProgress` is given the bytes that have come, and how many there are in all.
export async function load(onProgress) {
  const names = ["python", "standard", "libraries"].map((name) => `${runtime}/${name}.data`);
  names.push(`${game}/game.data`);
  const total = names.reduce((sum, name) => sum + SIZES[name], 0);
  let done = 0;
  const count = (bytes) => onProgress((done += bytes), total);
  const downloads = names.map((name) => download(name, count));
  const [python, [, , ...bundles]] = await Promise.all([startPython(...downloads), Promise.all(downloads)]);
  for (const bundle of bundles) install(python, bundle);
  return python;
}

let readers;

// Says whether the readers of people's files are there.
export async function loadReaders(python) {
  readers ??= download(`${runtime}/readers.data`).then((bundle) => {
    install(python, bundle);
    python.pyimport("importlib").invalidate_caches();
  });
  return readers.then(() => true, () => Boolean((readers = undefined)));
}
