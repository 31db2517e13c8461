// Keys, the mouse and fingers.

/** @import { Bridge } from "./bridge.js" */

/** @param {KeyboardEvent} event */
function nameOf({ key, code }) {
  // Digits go by their place, as some layouts need Shift for them.
  if (code.startsWith("Digit")) return code.slice(-1);
  return key === " " ? "Space" : key.toUpperCase();
}

/** @param {Bridge} bridge */
export function listenToKeys(bridge) {
  addEventListener("keydown", (event) => {
    const isForButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (event.ctrlKey || event.altKey || event.metaKey || isForButton) return;
    if (bridge.key(nameOf(event), event.shiftKey)) event.preventDefault();
  });
}

/**
 * @param {Bridge} bridge
 * @param {HTMLCanvasElement} canvas
 */
export function listenToPointers(bridge, canvas) {
  /** @type {Map<number, [number, number]>} */
  const pointers = new Map();
  /** @type {(event: MouseEvent) => [number, number]} */
  const placeOf = (event) => [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
  /** The middle of the first two pointers, and how far apart they are. */
  const grip = () => {
    const [first, second = first] = pointers.values();
    const [x, y] = [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2];
    return { x, y, spread: Math.hypot(first[0] - second[0], first[1] - second[1]) };
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    const { x, y } = grip();
    bridge.press(x, y, event.button !== 0 || pointers.size > 1);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip().spread;
    pointers.set(event.pointerId, placeOf(event));
    const { x, y, spread } = grip();
    bridge.move(x, y);
    if (before > 0 && spread > 0) bridge.zoom(x, y, spread / before);
  });
  canvas.addEventListener("lostpointercapture", () => {
    pointers.clear();
    bridge.release();
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const zoomPerPixel = 1.0016;
  const pixelsPerLine = 40;
  /** @param {WheelEvent} event */
  const scroll = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : pixelsPerLine);
    bridge.zoom(...placeOf(event), zoomPerPixel ** -pixels);
  };
  canvas.addEventListener("wheel", scroll, { passive: false });
}
