// Keys, the mouse and fingers.

/** @import { Bridge } from "./bridge.js" */

/**
 * A Latin letter goes by what is printed on it. Any other key goes by its place, as some layouts
 * have other letters, and some need Shift for digits.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, "");
}

/** @param {KeyboardEvent} event */
function isForFocusedElement({ key, target }) {
  return target instanceof HTMLElement && target.matches(key === " " ? "select, option, button, summary" : "select, option");
}

/** @param {Bridge} bridge */
export function listenToKeys(bridge) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || isForFocusedElement(event)) return;
    if (bridge.key(nameOf(event), event.shiftKey, event.repeat)) event.preventDefault();
  });
  // After a click, Space is still for pausing.
  addEventListener("click", ({ target, detail }) => {
    const clicked = target instanceof Element ? target.closest("button, summary") : null;
    if (detail > 0 && clicked instanceof HTMLElement) clicked.blur();
  });
}

/**
 * As `Pointer` in gestures.hpp.
 * @param {PointerEvent} event
 */
function pointerOf({ pointerType, button }) {
  if (pointerType === "touch") return 2;
  return button === 0 ? 0 : 1;
}

/**
 * @param {Bridge} bridge
 * @param {HTMLCanvasElement} canvas
 */
export function listenToPointers(bridge, canvas) {
  /** @type {(event: MouseEvent) => [number, number]} */
  const placeOf = (event) => [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    bridge.press(event.pointerId, pointerOf(event), ...placeOf(event));
  });
  canvas.addEventListener("pointermove", (event) => bridge.move(event.pointerId, ...placeOf(event)));
  canvas.addEventListener("pointerup", (event) => bridge.release(event.pointerId));
  canvas.addEventListener("pointercancel", () => bridge.cancel());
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

/**
 * A finger that lands on a slider may be about to scroll. So it counts only once it has moved
 * sideways, or has lifted.
 * @param {HTMLInputElement} slider
 * @param {(value: number) => void} slide
 */
export function listenToSlider(slider, slide) {
  const leastSlide = 8;
  /** @type {{ x: number, y: number, value?: number, counts: boolean } | null} */
  let finger = null;
  const count = () => {
    if (finger?.value !== undefined && !finger.counts) slide(finger.value);
    if (finger) finger.counts = true;
  };

  slider.addEventListener("pointerdown", ({ pointerType, x, y }) => {
    finger = pointerType === "touch" ? { x, y, counts: false } : null;
  });
  slider.addEventListener("pointermove", ({ x, y }) => {
    if (finger && Math.abs(x - finger.x) > Math.max(leastSlide, Math.abs(y - finger.y))) count();
  });
  // A scroll ends in pointercancel instead.
  slider.addEventListener("pointerup", count);
  slider.addEventListener("keydown", () => (finger = null));
  slider.addEventListener("input", () => {
    if (finger && !finger.counts) finger.value = slider.valueAsNumber;
    else slide(slider.valueAsNumber);
  });
}
