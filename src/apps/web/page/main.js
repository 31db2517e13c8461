import { hasSimd, loadBridge } from "./bridge.js";
import { byId, fitPixels, setText } from "./elements.js";
import { listenToKeys, listenToPointers } from "./input.js";
import { showPanel } from "./panel.js";

/** @import { Bridge } from "./bridge.js" */

const canvas = byId("world", HTMLCanvasElement);
const picker = byId("scene", HTMLSelectElement);
const millisecondsBetweenPanels = 100;

/** @param {string} message What went wrong, or "". */
function report(message) {
  setText(byId("failure", HTMLElement), message);
}

/** @param {string} message Likewise. */
function check(message) {
  if (message) throw new Error(message);
}

/**
 * Opens the scene that the address names, and takes any steps that it asks for.
 * @param {Bridge} bridge
 */
function openFirstScene(bridge) {
  const query = new URLSearchParams(location.search);
  const name = query.get("scene") ?? "";
  const isKnown = name === "" || bridge.examples.includes(name);
  picker.append(...bridge.examples.map((example) => new Option(example.replace("_", " "), example)));
  picker.value = isKnown ? name : "";
  check(bridge.openScene(picker.value));
  const steps = query.get("steps");
  if (!isKnown) {
    report(`There is no scene "${name}": pick one from the list.`);
  } else if (steps !== null) {
    const isCount = /^\d{1,6}$/.test(steps);
    report(isCount ? bridge.takeSteps(Number(steps)) : "steps must be a whole number below a million.");
  }

  picker.addEventListener("change", () => {
    report(bridge.openScene(picker.value));
    history.replaceState(null, "", picker.value ? `?scene=${picker.value}` : location.pathname);
    picker.blur();
  });
}

/** @param {Bridge} bridge */
function animate(bridge) {
  let last = performance.now();
  let shown = -Infinity;
  /** @param {number} now */
  const frame = (now) => {
    fitPixels(canvas);
    const seconds = Math.max(0, now - last) / 1000;
    const failure = bridge.frame(seconds, canvas.width, canvas.height, devicePixelRatio);
    if (failure) report(failure);
    last = now;
    if (now - shown >= millisecondsBetweenPanels) {
      showPanel(bridge);
      shown = now;
    }
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

async function start() {
  const advice = "Try a current Chrome, Edge, Firefox or Safari.";
  if (!hasSimd()) throw new Error(`This browser lacks WebAssembly SIMD. ${advice}`);
  const context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!context) throw new Error(`This browser lacks WebGL 2, or has it turned off. ${advice}`);

  const bridge = await loadBridge();
  check(bridge.drawWith(context));
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => report(bridge.drawWith(context)));
  openFirstScene(bridge);
  listenToKeys(bridge);
  listenToPointers(bridge, canvas);
  animate(bridge);
}

start().catch((/** @type {Error} */ failure) => report(failure.message));
