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

async function loadRuntime() {
  try {
    const { default: start } = await import("./carom.js");
    return await start();
  } catch (cause) {
    const advice = "Reload to try again. If this is your site, check that it has carom.js and carom.wasm.";
    throw new Error(`The engine could not be loaded. ${advice}`, { cause });
  }
}

export async function loadBridge() {
  const runtime = await loadRuntime();
  const { cwrap } = runtime;
  /**
   * `cwrap` would put a text on the stack, which a long address overflows.
   * @param {(pointer: number) => never} call
   */
  const onHeap = (call) => (/** @type {string} */ text) => {
    const pointer = runtime.stringToNewUTF8(text);
    try {
      return call(pointer);
    } finally {
      runtime._free(pointer);
    }
  };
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
    /** @type {() => string} */
    address: cwrap("address", "string", []),
    /** @type {(address: string) => string} */
    follow: onHeap(cwrap("follow", "string", ["number"])),
    /** @type {(notice: string) => void} */
    say: onHeap(cwrap("say", null, ["number"])),
    /** @type {(seconds: number, width: number, height: number, pixel: number) => string} */
    frame: cwrap("frame", "string", ["number", "number", "number", "number"]),
    /** @type {(name: string, withShift: boolean, isHeld: boolean) => boolean} */
    key: cwrap("key", "boolean", ["string", "boolean", "boolean"]),
    /** @type {(button: number) => void} */
    click: cwrap("click", null, ["number"]),
    /** @type {(slider: number, value: number) => void} */
    slide: cwrap("slide", null, ["number", "number"]),
    /** @type {(id: number, pointer: number, x: number, y: number) => void} */
    press: cwrap("press", null, ["number", "number", "number", "number"]),
    /** @type {(id: number, x: number, y: number) => void} */
    move: cwrap("move", null, ["number", "number", "number"]),
    /** @type {(id: number) => void} */
    release: cwrap("release", null, ["number"]),
    /** @type {() => void} */
    cancel: cwrap("cancel", null, []),
    /** @type {(x: number, y: number, factor: number) => void} */
    zoom: cwrap("zoom", null, ["number", "number", "number"]),
    /** @type {() => string} */
    describe: cwrap("describe", "string", []),
  };
}
