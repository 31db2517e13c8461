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

const shows = (page, id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor();
const hasDisks = (page, count) => shows(page, "count", new RegExp(`^${count} disks$`));
const button = (page, name) => page.getByRole("button", { name, exact: true });
const isOn = (page, name, pressed = true) => button(page, name).and(page.getByRole("button", { pressed })).waitFor();
const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

async function hashOf(page) {
  const hash = page.locator("#readouts dd").filter({ hasText: /^[0-9a-f]{16}$/ });
  return hash.textContent();
}

/** Returns a function that sends a touch event with those points. */
async function fingersOn(page) {
  const devTools = await page.context().newCDPSession(page);
  return (type, ...points) =>
    devTools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
}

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

withPage("it opens with what it is, and P adds disks that are drawn", {}, async (page) => {
  await hasDisks(page, "3,000");
  const text = await page.locator("body").innerText();
  assert.match(text, /physics engine.*fly in a box.*3,000 disks.*density/s);
  assert.doesNotMatch(text, /broad phase|resolve|hash|digs|links/i);
  const few = await blueShare(page);
  assert.ok(few > 0.04 && few < 0.15, `${few} of the canvas is blue`);
  await page.keyboard.press("p");
  await hasDisks(page, "3,100");
  await page.getByText("Engine and timings").click();
  await page.keyboard.press("g");
  await isOn(page, "all pairs");
  await page.keyboard.press("g");
  await isOn(page, "grid");
  await page.keyboard.press("Shift+P");
  await hasDisks(page, "13,100");
  assert.ok((await blueShare(page)) > 2 * few);
});

for (const [scene, steps] of [["gas", 5], ["pile", 100], ["galton", 200], ["billiards", 100], ["ground", 60], ["blobs", 100]]) {
  withPage(`${scene} has the native hash`, { query: `?scene=${scene}&steps=${steps}` }, async (page) => {
    const summary = execFileSync("build/carom", ["run", `examples/${scene}.toml`, "--steps", steps, "--json"]);
    assert.equal(await hashOf(page), JSON.parse(summary).state_hash);
  });
}

withPage("it answers while it runs far ahead", { query: "?scene=pile&steps=900000000" }, async (page) => {
  await shows(page, "message", /step [1-9].* of 900,000,000/);
  await page.keyboard.press("Space");
  await shows(page, "speed", "paused");
});

const clipboard = { permissions: ["clipboard-read", "clipboard-write"] };
withPage("a copied link brings back what was dug", { query: "?scene=ground", ...clipboard }, async (page) => {
  await isOn(page, "digs");
  await page.mouse.move(700, 300);
  await page.mouse.down();
  await page.mouse.move(800, 400, { steps: 4 });
  await page.mouse.up();
  await button(page, "force").click();
  await page.keyboard.press("Space");
  await button(page, "Copy link").click();
  await shows(page, "message", "Copied");
  const [hash, link] = [await hashOf(page), await page.evaluate(() => navigator.clipboard.readText())];
  assert.match(link, /scene=ground.*#.*dig/);
  await page.goto("about:blank");
  await page.goto(link);
  assert.equal(await hashOf(page), hash);
  await isOn(page, "force");
});

const longLink = `?scene=pinball&steps=1#${Array(20_000).fill("0,friction,0.25").join(";")}`;
withPage("a long link opens", { query: longLink }, (page) => shows(page, "speed", "paused at step 1"));

withPage("keys work when held, and on any layout", { query: "?scene=pinball" }, async (page) => {
  await hasDisks(page, "12");
  for (let repeats = 0; repeats < 4; ++repeats) await page.keyboard.down("Space");
  await page.dispatchEvent("body", "keydown", { key: "з", code: "KeyP" });
  await hasDisks(page, "112");
  assert.equal(await button(page, "Pause").getAttribute("aria-pressed"), "true");
});

withPage("the picker keeps the focus, and its keys", { query: "?scene=billiards" }, async (page) => {
  await hasDisks(page, "16");
  await page.getByLabel("Scene").focus();
  for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  await hasDisks(page, "641");
  await page.keyboard.press("r");
  await hasDisks(page, "300");
});

const phone = { viewport: { width: 390, height: 800 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
withPage("a phone has room, buttons and the picker", phone, async (page) => {
  await button(page, "Add 100").tap();
  await hasDisks(page, "3,100");
  await page.getByLabel("Scene").selectOption("hourglass");
  await hasDisks(page, "3,000");
  const overflow = () => Math.max(...["html", "aside"].map((one) => document.querySelector(one).scrollWidth));
  assert.equal(await page.evaluate(overflow), 390);
});

withPage("a tap adds disks, and a pinch zooms", { ...phone, query: "?scene=pinball&steps=0&dragging=adds" }, async (page) => {
  await hasDisks(page, "12");
  const touch = await fingersOn(page);
  await touch("touchStart", [180, 280], [210, 280]);
  await touch("touchMove", [170, 280], [220, 280]);
  await touch("touchEnd");
  await button(page, "Fit").waitFor();
  await frames(page, 20);
  assert.equal(await page.locator("#count").textContent(), "12 disks");
  await page.touchscreen.tap(195, 300);
  await shows(page, "count", /^(?!12 )\d+ disks/);
});

withPage("a scroll that starts on a slider leaves it", { ...phone, query: "?scene=pinball&steps=0" }, async (page) => {
  const slider = page.getByLabel("Friction");
  await slider.scrollIntoViewIfNeeded();
  const touch = await fingersOn(page);
  const swipe = async (across, down) => {
    const { x, y, width, height } = await slider.boundingBox();
    const at = (step) => [x + width / 2 + across * step, y + height / 2 + down * step];
    await touch("touchStart", at(0));
    for (let step = 1; step <= 6; ++step) await touch("touchMove", at(step));
    await touch("touchEnd");
    await frames(page, 30);
    return Number(await slider.inputValue());
  };
  assert.ok((await swipe(1, 8)) < 0.11);
  assert.ok((await swipe(12, 0)) > 0.6);
});

test("it says that it loads, and what is missing", async () => {
  const page = await browser.newPage();
  let refuse;
  const refused = new Promise((resolve) => (refuse = resolve));
  await page.route("**/carom.wasm", (route) => refused.then(() => route.fulfill({ status: 404 })));
  await page.goto(address, { waitUntil: "commit" });
  await shows(page, "message", "Loading");
  refuse();
  assert.match(await page.getByRole("alert").textContent(), /could not be loaded.*carom\.wasm/);
  await page.close();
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
  await shows(page, "message", 'no scene "<b>none</b>"');
  await hasDisks(page, "3,000");
});
