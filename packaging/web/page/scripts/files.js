// Files that come in, by the chooser, a drop or a link; and files that go out, as downloads.
import { offlineCache } from "./loading.js";

const chooser = document.getElementById("chooser");
const MOST_FILES = 2501; // one past the game's limit, so that it can say so
let given = [];

export function chooseFiles(suffixes) {
  chooser.accept = `${suffixes},.txt`;
  chooser.click();
}

export function download(name, bytes) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(URL.revokeObjectURL, 60000, link.href);
}

async function gather(entry, found) {
  if (found.length >= MOST_FILES || entry.name.startsWith(".")) return;
  if (entry.isFile) return found.push([entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))]);
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length; ) {
    for (const inner of batch) await gather(inner, found);
  }
}

// `receive` is given a function, which makes these the files to read, and lists them.
export function listen(receive) {
  const hand = (files) => {
    if (files.length) receive(() => {
      given = files;
      return JSON.stringify(files.map(([name, file]) => [name, file.size]));
    });
  };
  const named = (files) => [...files].map((file) => [file.name, file]);
  chooser.onchange = () => {
    hand(named(chooser.files));
    chooser.value = "";
  };
  addEventListener("drop", async ({ dataTransfer }) => {
    const entries = [...dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    if (!entries.some((entry) => entry.isDirectory)) return hand(named(dataTransfer.files));
    const found = [];
    for (const entry of entries) await gather(entry, found);
    hand(found);
  });
}

// Otherwise the browser would leave the game, to show the file.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());

export async function readGiven(index) {
  return given[index][1].arrayBuffer().catch((error) => error.message.replace(/\.$/, ""));
}

export async function fetchBeside(name, limit) {
  const address = `./${name.split("/").map(encodeURIComponent).join("/")}`;
  try {
    const response = await fetch(address, { mode: "same-origin", cache: "no-cache" });
    if (!response.ok) return `The site does not have it (error ${response.status})`;
    const reader = response.body.getReader(), chunks = [];
    for (let size = 0, next; !(next = await reader.read()).done; ) {
      chunks.push(next.value);
      if ((size += next.value.length) > limit) {
        reader.cancel();
        return new Blob(chunks).arrayBuffer();
      }
    }
    const file = new Blob(chunks);
    (await offlineCache)?.put(address, new Response(file)).catch(() => {}); // for a fair with no network
    return file.arrayBuffer();
  } catch {
    return "The site cannot be reached";
  }
}
