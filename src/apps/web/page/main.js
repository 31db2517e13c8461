import { hasSimd, loadBridge } from "./bridge.js";
import { byId, setText } from "./elements.js";
import { listenToKeys, listenToPointers } from "./input.js";
import { showPanel } from "./panel.js";
import { openScenes } from "./scenes.js";

/** @import { Bridge } from "./bridge.js" */

const canvas = byId("world", HTMLCanvasElement);
const millisecondsBetweenPanels = 100;

/** @param {string} message What keeps the page from working, or "". */
function report(message) {
  setText(byId("failure", HTMLElement), message);
}

/** Gives the canvas a pixel for each of the screen's. */
function fitPixels() {
  const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** @param {Bridge} bridge */
function animate(bridge) {
  let last = performance.now();
  let shown = -Infinity;
  /** @param {number} now */
  const frame = (now) => {
    fitPixels();
    const seconds = Math.max(0, now - last) / 1000;
    const failure = bridge.frame(seconds, canvas.width, canvas.height, devicePixelRatio);
    if (failure) bridge.say(failure);
    last = now;
    if (now - shown >= millisecondsBetweenPanels) {
      showPanel(bridge);
      document.body.classList.remove("loading");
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
  const refusal = bridge.drawWith(context);
  if (refusal) throw new Error(refusal);
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => report(bridge.drawWith(context)));
  openScenes(bridge);
  listenToKeys(bridge);
  listenToPointers(bridge, canvas);
  animate(bridge);
}

start().catch((/** @type {Error} */ failure) => {
  setText(byId("message", HTMLElement), "");
  report(failure.message);
});
