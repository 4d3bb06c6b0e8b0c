// Collects what the devices do, as events with pygame's names.
import { canvas, isLockedDown, wantedSize } from "./screen.js";

const typing = document.getElementById("typing");
const IS_APPLE = /Mac|iPad|iPhone/.test(navigator.platform);
const NOTCH = 50; // pixels of scrolling that count as one click of a wheel

let events = [], isTyping = false;
const post = (kind, values = {}) => events.push([kind, values]);

export function takeEvents() {
  pollGamepads();
  return JSON.stringify(events.splice(0));
}

// `game.takeInput` is called at once after a press, while the browser still counts it as one.
export function listen(game) {
  listenToPointers(game);
  listenToKeys(game);
  let size = wantedSize();
  const resize = () => {
    const [x, y] = wantedSize();
    if (x != size[0] || y != size[1]) post("WINDOWSIZECHANGED", { x, y });
    size = [x, y];
  };
  post("WINDOWSIZECHANGED", { x: size[0], y: size[1] }); // it may have changed during loading
  addEventListener("resize", resize);
  addEventListener("blur", () => post("WINDOWFOCUSLOST"));
  document.addEventListener("fullscreenchange", () => post("WINDOWEXPOSED"));
  document.addEventListener("visibilitychange", () => document.hidden && post("WINDOWFOCUSLOST"));
  focus();
}

function listenToPointers(game) {
  const report = (event, mouse, finger) => {
    const box = canvas.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width, y = (event.clientY - box.top) / box.height;
    if (event.pointerType == "touch") post(finger, { finger_id: event.pointerId, x, y });
    else post(mouse, { pos: [x * canvas.width, y * canvas.height], button: Math.max(event.button, 0) + 1 });
  };
  canvas.onpointerdown = (event) => {
    typing.inputMode = event.pointerType == "mouse" ? "text" : "none"; // the game has its own keys
    canvas.setPointerCapture(event.pointerId);
    report(event, "MOUSEBUTTONDOWN", "FINGERDOWN");
  };
  canvas.onpointermove = (event) => report(event, "MOUSEMOTION", "FINGERMOTION");
  canvas.onpointerup = (event) => {
    report(event, "MOUSEBUTTONUP", "FINGERUP");
    game.takeInput();
    focus();
  };
  // The browser has taken the fingers for a pinch: they must press nothing.
  canvas.onpointercancel = (event) => post("FINGERLOST", { finger_id: event.pointerId });
  canvas.onpointerleave = (event) => event.pointerType != "touch" && post("WINDOWLEAVE");
  canvas.onmousedown = (event) => event.button < 3 && event.preventDefault(); // it keeps the focus
  canvas.oncontextmenu = (event) => event.preventDefault();

  let scrolled = 0;
  canvas.addEventListener("wheel", (event) => {
    if (isLockedDown()) event.preventDefault();
    const isBrowsers = event.ctrlKey || document.documentElement.classList.contains("zoomed");
    scrolled += isBrowsers ? 0 : event.deltaY * (event.deltaMode ? NOTCH : 1);
    if (Math.abs(scrolled) >= NOTCH) {
      post("MOUSEWHEEL", { y: -Math.sign(scrolled) });
      scrolled = 0;
    }
  }, { passive: false });
}

function listenToKeys(game) {
  // By their places. A key comes up as it went down, whatever Shift did meanwhile.
  const held = new Map();
  const release = (code) => held.has(code) && post("KEYUP", held.get(code)) && held.delete(code);
  addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode == 229 || !game.isRunning()) return;
    const { key, code, shiftKey: shift } = event;
    const ctrl = event.ctrlKey || (IS_APPLE && event.metaKey);
    const values = { key, code, shift, ctrl, alt: event.altKey || (event.metaKey && !IS_APPLE) };
    const isOurs = game.wantsKey(JSON.stringify(values));
    if (isOurs || (isLockedDown() && !(isTyping && key.length == 1 && !ctrl))) event.preventDefault();
    if (ctrl && !values.alt && !isOurs && !isLockedDown()) return;
    if (!event.repeat) release(code); // a Mac reports no release while Cmd is down
    held.set(code, held.get(code) ?? values);
    post("KEYDOWN", held.get(code));
    game.takeInput();
  });
  addEventListener("keyup", (event) => release(event.code));
  addEventListener("blur", () => held.clear());

  const takeText = (event) => {
    if (event.isComposing) return;
    const isBarred = isLockedDown() && event.inputType == "insertFromPaste";
    if (typing.value && !isBarred) post("TEXTINPUT", { text: typing.value.slice(0, 10000) });
    typing.value = "";
  };
  typing.addEventListener("input", takeText);
  typing.addEventListener("compositionend", takeText);
}

const focus = () => (isTyping ? typing : canvas).focus({ preventScroll: true });

export function setTyping(box) {
  isTyping = Boolean(box);
  if (box) {
    const [left, top, , height] = box;
    typing.style.left = `${left * canvas.clientWidth}px`;
    typing.style.top = `${top * canvas.clientHeight}px`;
    typing.style.height = `${height * canvas.clientHeight}px`;
  }
  focus();
}

// Unlike navigator.clipboard, this answers at once, and works on a school's plain http too.
export function copy(text) {
  typing.value = text;
  typing.focus({ preventScroll: true });
  typing.select();
  const isCopied = document.execCommand("copy");
  typing.value = "";
  focus();
  return isCopied;
}

const pads = new Map(); // by number: the buttons and the left stick at the last look

function pollGamepads() {
  const connected = [...(navigator.getGamepads?.() ?? [])].filter(Boolean);
  for (const instance_id of pads.keys()) {
    if (!connected.some((pad) => pad.index == instance_id)) {
      pads.delete(instance_id);
      post("JOYDEVICEREMOVED", { instance_id });
    }
  }
  for (const pad of connected) {
    const instance_id = pad.index, last = pads.get(instance_id) ?? { buttons: [], axes: [0, 0] };
    const now = { buttons: pad.buttons.map((button) => button.pressed), axes: pad.axes.slice(0, 2) };
    const kind = pad.mapping == "standard" ? "CONTROLLERBUTTON" : "JOYBUTTON";
    now.buttons.forEach((isDown, button) => {
      if (isDown != Boolean(last.buttons[button])) post(kind + (isDown ? "DOWN" : "UP"), { instance_id, button });
    });
    now.axes.forEach((value, axis) => {
      if (value != last.axes[axis]) post("JOYAXISMOTION", { instance_id, axis, value });
    });
    pads.set(instance_id, now);
  }
}
