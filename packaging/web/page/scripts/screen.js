// The canvas: its size, its pixels, zoom and fullscreen.
export const canvas = document.querySelector("canvas");
const root = document.documentElement;
const context = canvas.getContext("2d", { alpha: false });
const MOST_PIXELS = 1920 * 1200; // Python paints each one
const LEAST_SIDE = 400;

let image, isLocked = false;
let zoom = 1, before = { ratio: devicePixelRatio, width: innerWidth };

// A canvas that always filled the window would undo the browser's zoom. So it grows, and scrolls.
function followZoom() {
  const now = { ratio: devicePixelRatio, width: innerWidth };
  const isSameWindow = Math.abs((now.ratio * now.width) / (before.ratio * before.width) - 1) < 0.02;
  if (isSameWindow && !isLocked) zoom *= now.ratio / before.ratio;
  before = now;
  const isZoomed = zoom > 1.01;
  root.classList.toggle("zoomed", isZoomed);
  canvas.style.width = isZoomed ? `${100 * zoom}vw` : "";
  canvas.style.height = isZoomed ? `${100 * zoom}vh` : "";
}

// In pixels, for the game to paint.
export function wantedSize() {
  followZoom();
  const sides = [innerWidth, innerHeight].map((side) => Math.max(side, 1) * Math.max(zoom, 1));
  const sharp = Math.max(devicePixelRatio, LEAST_SIDE / Math.min(...sides));
  const ratio = Math.min(sharp, Math.sqrt(MOST_PIXELS / (sides[0] * sides[1])));
  return sides.map((side) => Math.max(1, Math.round(side * ratio)));
}

export function show(memory, address, width, height, areas) {
  if (image?.width != width || image?.height != height) {
    image = new ImageData((canvas.width = width), (canvas.height = height));
  }
  const source = new Int32Array(memory, address, width * height);
  const target = new Int32Array(image.data.buffer);
  for (const [left, top, wide, high] of areas) {
    for (let row = top; row < top + high; row++) {
      // SDL has blue in the lowest byte, and a canvas has red there.
      for (let i = row * width + left, end = i + wide; i < end; i++) {
        const pixel = source[i];
        target[i] = 0xff000000 | (pixel << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
      }
    }
    context.putImageData(image, 0, 0, left, top, wide, high);
  }
}

// A browser that is short of memory may wipe the canvas.
canvas.addEventListener("contextrestored", () => image && context.putImageData(image, 0, 0));

const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

export function textWidth(text, pixels) {
  pen.font = `${pixels}px sans-serif`;
  return Math.ceil(pen.measureText(text).width);
}

export function drawText(text, pixels, width, height, colour) {
  Object.assign(pen.canvas, { width, height });
  Object.assign(pen, { font: `${pixels}px sans-serif`, fillStyle: colour });
  pen.fillText(text, 0, pixels);
  return pen.getImageData(0, 0, width, height).data.buffer;
}

export const isFullscreen = () => Boolean(document.fullscreenElement);

export function setFullscreen(isOn) {
  if (isOn != isFullscreen()) (isOn ? root.requestFullscreen?.() : document.exitFullscreen())?.catch(() => {});
}

// A page gets these only during a press, and loses them now and then. So each press asks again.
let wakeLock;
async function hold() {
  if (!isLocked) return;
  setFullscreen(true);
  navigator.keyboard?.lock?.().catch(() => {});
  if (!wakeLock || wakeLock.released) wakeLock = await navigator.wakeLock?.request().catch(() => {});
}

export const isLockedDown = () => isLocked;

export function lockDown(isOn) {
  root.classList.toggle("locked", (isLocked = isOn));
  if (isOn) hold();
  else setFullscreen(false);
}

for (const kind of ["pointerup", "keydown", "visibilitychange"]) document.addEventListener(kind, hold);
