// The picker and the page's address, which say what is shown.

import { byId } from "./elements.js";

/** @import { Bridge } from "./bridge.js" */

const picker = byId("scene", HTMLSelectElement);

/** @param {string} rest What follows the scene in an address, if anything. */
function addressWith(rest) {
  const query = [picker.value && `scene=${picker.value}`, rest].filter(Boolean).join("&");
  return new URL(location.pathname + (query && `?${query}`), location.href).href;
}

/** @param {Bridge} bridge */
function openPicked(bridge) {
  const failure = bridge.openScene(picker.value);
  if (failure) throw new Error(failure);
}

/** @param {Bridge} bridge */
function followAddress(bridge) {
  const name = new URLSearchParams(location.search).get("scene") ?? "";
  const isKnown = name === "" || bridge.examples.includes(name);
  picker.value = isKnown ? name : "";
  openPicked(bridge);
  // Some programs escape the commas and semicolons of a link that passes through them.
  const rest = (location.search.slice(1) + location.hash).replace(/%2[bc]|%3b/gi, decodeURIComponent);
  bridge.say(isKnown ? bridge.follow(rest) : `There is no scene "${name}": pick one from the list.`);
}

/** @param {Bridge} bridge */
async function copyLink(bridge) {
  const link = addressWith(bridge.address());
  history.replaceState(null, "", link);
  try {
    await navigator.clipboard.writeText(link);
    bridge.say("Copied. The link replays all that you did, and stops at this very state.");
  } catch {
    bridge.say("The link is in the address bar: this browser does not let the page copy it.");
  }
}

/**
 * Opens what the address asks for, and from then on what is picked.
 * @param {Bridge} bridge
 */
export function openScenes(bridge) {
  picker.append(...bridge.examples.map((example) => new Option(example.replace("_", " "), example)));
  picker.disabled = false;
  followAddress(bridge);
  addEventListener("hashchange", () => followAddress(bridge));
  byId("share", HTMLElement).addEventListener("click", () => copyLink(bridge));

  // Whoever picks with the keys keeps the focus. For others, the keys are shortcuts again.
  let isByKeys = true;
  picker.addEventListener("pointerdown", () => (isByKeys = false));
  picker.addEventListener("keydown", () => (isByKeys = true));
  picker.addEventListener("change", () => {
    openPicked(bridge);
    history.replaceState(null, "", addressWith(""));
    if (!isByKeys) picker.blur();
  });
}
