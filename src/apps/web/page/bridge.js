// The functions of bridge.cpp. Those that may fail return what went wrong, or "".

/** @typedef {Awaited<ReturnType<typeof loadBridge>>} Bridge */

/** A module with one function, which returns a SIMD vector. */
const simdProbe = new Uint8Array([
  ...[0, 97, 115, 109, 1, 0, 0, 0],
  ...[1, 5, 1, 96, 0, 1, 123],
  ...[3, 2, 1, 0],
  ...[10, 8, 1, 6, 0, 65, 0, 253, 15, 11],
]);

export function hasSimd() {
  return typeof WebAssembly === "object" && WebAssembly.validate(simdProbe);
}

export async function loadBridge() {
  const { default: start } = await import("./carom.js");
  const runtime = await start();
  const { cwrap } = runtime;
  /** @type {() => string} */
  const startDrawing = cwrap("start_drawing", "string", []);
  return {
    examples: runtime.FS.readdir("examples")
      .filter((file) => file.endsWith(".toml"))
      .map((file) => file.replace(/\.toml$/, ""))
      .sort(),
    /** @param {WebGL2RenderingContext} context */
    drawWith(context) {
      runtime.GL.makeContextCurrent(runtime.GL.registerContext(context, { majorVersion: 2 }));
      return startDrawing();
    },
    /** @type {(name: string) => string} */
    openScene: cwrap("open_scene", "string", ["string"]),
    /** @type {(count: number) => string} */
    takeSteps: cwrap("take_steps", "string", ["number"]),
    /** @type {(seconds: number, width: number, height: number, pixel: number) => string} */
    frame: cwrap("frame", "string", ["number", "number", "number", "number"]),
    /** @type {(name: string, withShift: boolean) => boolean} */
    key: cwrap("key", "boolean", ["string", "boolean"]),
    /** @type {(slider: number, value: number) => void} */
    slide: cwrap("slide", null, ["number", "number"]),
    /** @type {(x: number, y: number, pans: boolean) => void} */
    press: cwrap("press", null, ["number", "number", "boolean"]),
    /** @type {(x: number, y: number) => void} */
    move: cwrap("move", null, ["number", "number"]),
    /** @type {() => void} */
    release: cwrap("release", null, []),
    /** @type {(x: number, y: number, factor: number) => void} */
    zoom: cwrap("zoom", null, ["number", "number", "number"]),
    /** @type {() => string} */
    describe: cwrap("describe", "string", []),
  };
}
