// Drives build-web/site in headless Chromium, from a plain server and a sub-path. With PICTURES set
// to a folder, it leaves screenshots there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };
const folder = "/some/folder/";
const server = createServer(async (request, response) => {
  const path = request.url.split("?")[0];
  const name = path === folder ? "index.html" : basename(path);
  const body = await readFile(`build-web/site/${name}`).catch(() => null);
  const isThere = body !== null && path.startsWith(folder);
  response.writeHead(isThere ? 200 : 404, { "content-type": types[extname(name)] ?? "text/plain" });
  response.end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const address = `http://127.0.0.1:${server.address().port}${folder}`;

const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
after(async () => {
  await browser.close();
  server.close();
});

/** Runs a test on a page, which must log no error and ask for nothing from elsewhere. */
function withPage(name, { query = "", script = "", ...options }, check) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
    page.setDefaultTimeout(120_000);
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
    try {
      await page.addInitScript(script);
      await page.goto(address + query);
      await check(page);
      if (process.env.PICTURES) await page.screenshot({ path: `${process.env.PICTURES}/${name}.png` });
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

const readout = (page, label) => page.locator(`#readouts div:has(dt:text-is("${label}")) dd`);
const shows = (page, label, value) => readout(page, label).filter({ hasText: new RegExp(`^${value}$`) }).waitFor();

/** The share of the canvas that has the disks' blue. It reads in the frame that drew it. */
function blueShare(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const canvas = document.getElementById("world");
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    pen.drawImage(canvas, 0, 0);
    const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
    let blue = 0;
    for (let at = 0; at < data.length; at += 4) blue += data[at + 2] > data[at] + 45 ? 1 : 0;
    return blue / (data.length / 4);
  });
}

withPage("P adds disks that are drawn, and G switches the search", {}, async (page) => {
  await shows(page, "disks", 3000);
  const few = await blueShare(page);
  assert.ok(few > 0.04 && few < 0.15, `${few} of the canvas is blue`);
  await page.keyboard.press("p");
  await shows(page, "disks", 3100);
  await page.keyboard.press("g");
  await shows(page, "broad phase", "all pairs");
  await page.keyboard.press("g");
  await shows(page, "broad phase", "grid");
  await page.keyboard.press("Shift+P");
  await shows(page, "disks", 13100);
  assert.ok((await blueShare(page)) > 2 * few);
});

for (const [scene, steps] of [["gas", 5], ["pile", 100], ["galton", 200], ["billiards", 100]]) {
  withPage(`${scene} has the native hash`, { query: `?scene=${scene}&steps=${steps}` }, async (page) => {
    const summary = execFileSync("build/carom", ["run", `examples/${scene}.toml`, "--steps", steps, "--json"]);
    assert.equal(await readout(page, "state hash").textContent(), JSON.parse(summary).state_hash);
  });
}

const phone = { viewport: { width: 390, height: 800 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
withPage("a phone has room, buttons and the picker", phone, async (page) => {
  await page.getByRole("button", { name: "Add 100" }).tap();
  await shows(page, "disks", 3100);
  await page.getByLabel("Scene").selectOption("hourglass");
  await shows(page, "disks", 3000);
  const overflow = () => Math.max(...["html", "aside"].map((one) => document.querySelector(one).scrollWidth));
  assert.equal(await page.evaluate(overflow), 390);
});

for (const [lack, script] of [
  ["WebGL 2", "HTMLCanvasElement.prototype.getContext = () => null"],
  ["WebAssembly SIMD", "WebAssembly.validate = () => false"],
]) {
  withPage(`it says if there is no ${lack}`, { script }, async (page) => {
    assert.match(await page.getByRole("alert").textContent(), new RegExp(`lacks ${lack}`));
  });
}

withPage("a scene's name stays text", { query: "?scene=<b>none</b>" }, async (page) => {
  assert.match(await page.getByRole("alert").textContent(), /no scene "<b>none<\/b>"/);
  await shows(page, "disks", 3000);
});
