// Starts the game, gives it its frames, and takes over if it stops.
import * as files from "./files.js";
import * as input from "./input.js";
import { load, loadReaders, NotLoaded, TooOld } from "./loading.js";
import * as reader from "./reader.js";
import * as screen from "./screen.js";
import * as shelf from "./shelf.js";
import * as sound from "./sound.js";

const FRAME = 1000 / 60;
const HANG = 15000; // milliseconds in one frame, after which a kiosk starts again

const address = () => history.state?.onReload ?? location.hash.slice(1);
const isKiosk = (text) => /^kiosk\b/i.test(text);
const startedAsKiosk = isKiosk(address());
let python, game, isRunning = false, busySince = 0;
let knownAddress = location.href;

// What nnsim/browser/page.py describes.
const page = {
  show: (at, width, height, areas) => screen.show(python._module.HEAPU8.buffer, at, width, height, JSON.parse(areas)),
  is_fullscreen: screen.isFullscreen,
  set_fullscreen: screen.setFullscreen,
  lock_down: () => screen.lockDown(true),
  text_width: screen.textWidth,
  draw_text: screen.drawText,
  liking: reader.liking,
  narrate: reader.narrate,
  take_events: input.takeEvents,
  set_typing: (box) => input.setTyping(JSON.parse(box)),
  copy: input.copy,
  learn_sound: (name, samples, rate) => sound.learnSound(name, samples.toJs(), rate),
  play: sound.play,
  choose_files: files.chooseFiles,
  download: (name, data) => files.download(name, data.toJs()),
  fetch_beside: files.fetchBeside,
  read_given: files.readGiven,
  kept_names: shelf.names,
  read_kept: shelf.read,
  keep: (name, data) => shelf.change(name, data.toJs()),
  forget: (name) => shelf.change(name, null),
  keeping_trouble: shelf.currentTrouble,
  load_readers: () => loadReaders(python),
  set_address(text, onReload) {
    if (location.href != knownAddress) return location.href; // a new one is about to be followed
    history.replaceState({ onReload }, "", text ? `#${text}` : location.pathname + location.search);
    return (knownAddress = location.href);
  },
};

function showProgress(done, total) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  const megabytes = (bytes) => (bytes / 1e6).toLocaleString(document.documentElement.lang, digits);
  document.querySelector("progress").value = done / total;
  document.getElementById("amount").textContent = done < total ? `${megabytes(done)} / ${megabytes(total)} MB` : "";
  document.getElementById("starting").hidden = done < total;
}

function end(reason, details) {
  isRunning = false;
  screen.canvas.hidden = true;
  showCover(reason, details);
}

function fail(error) {
  console.error(error);
  const reason = error instanceof TooOld ? "too-old" : error instanceof NotLoaded ? "not-loaded" : "stopped";
  end(reason, reason == "too-old" ? "" : String(error.message).trim().split("\n").pop());
  if (startedAsKiosk && reason != "too-old") restartKiosk();
}

// Each failure soon after a start doubles the pause, up to a minute.
function restartKiosk() {
  const failures = performance.now() < 120000 ? (history.state?.failures ?? 0) + 1 : 1;
  history.replaceState({ failures }, "");
  setTimeout(() => location.reload(), Math.min(500 * 2 ** failures, 60000));
}

// Python looks at this between its instructions. 2 is SIGINT, which ends a frame that hangs.
let looks = 0;
const watchdog = {
  get 0() {
    return ++looks % 1000 == 0 && busySince && performance.now() - busySince > HANG ? 2 : 0;
  },
  set 0(_) {},
};

function guarded(work) {
  if (!isRunning) return undefined;
  try {
    busySince = performance.now();
    return work();
  } catch (error) {
    return fail(error);
  } finally {
    busySince = 0;
  }
}

// Files and links are opened one at a time.
let opening = Promise.resolve();
function inTurn(work) {
  opening = opening.then(() => isRunning && work()).catch(fail);
}

let last, due = 0;
function frame(now) {
  // A faster screen still gets sixty frames a second.
  if (now >= due - FRAME / 3) {
    due = Math.max(due + FRAME, now);
    if (guarded(() => game.frame(now - (last ?? now))) === false) {
      screen.lockDown(false);
      end("left-kiosk", game.counts());
    }
    last = now;
  }
  if (isRunning) requestAnimationFrame(frame);
}

function listen() {
  input.listen({
    isRunning: () => isRunning,
    takeInput: () => guarded(() => game.take_input()),
    wantsKey: (key) => guarded(() => game.wants_key(key)),
  });
  if (startedAsKiosk) return python.setInterruptBuffer(watchdog);
  files.listen((list) => inTurn(() => game.receive(list())));
  const save = () => guarded(() => game.save());
  document.addEventListener("visibilitychange", () => document.hidden && save());
  addEventListener("pagehide", save);
  addEventListener("beforeunload", (event) => save() && event.preventDefault());
}

async function start() {
  const nnsim = (window.nnsim = {}); // for the console, and for tests
  addEventListener("hashchange", () => {
    const wanted = address();
    knownAddress = location.href;
    if (!isRunning || startedAsKiosk || isKiosk(wanted)) location.reload();
    else inTurn(() => game.follow(wanted));
  });
  python = await load(showProgress);
  await shelf.open();
  await new Promise((done) => setTimeout(done)); // lets the last of the progress show
  game = python.pyimport("nnsim.browser").start(page, ...screen.wantedSize());
  Object.assign(nnsim, { python, game });
  const problem = await game.start(address());
  if (problem) return end("bad-kiosk", problem);

  isRunning = true;
  screen.canvas.hidden = false;
  listen();
  frame(performance.now());
  document.getElementById("cover").hidden = isRunning;
  performance.mark("first frame");
  navigator.serviceWorker?.register("service-worker.js").catch(() => {}); // it may be forbidden
}

if (canRun) start().catch(fail);
