// The read-outs, buttons, sliders and plots, as the bridge describes them.

import { byId, setText } from "./elements.js";
import { plot } from "./plot.js";

/** @import { Bridge } from "./bridge.js" */

/**
 * The child at that place, which `make` supplies the first time.
 * @param {string} parent
 * @param {number} place
 * @param {() => HTMLElement} make
 */
function partsOf(parent, place, make) {
  const list = byId(parent, HTMLElement);
  return (list.children.item(place) ?? list.appendChild(make())).children;
}

/**
 * @param {string} tag
 * @param {string[]} parts
 */
function element(tag, ...parts) {
  const whole = document.createElement(tag);
  whole.append(...parts.map((part) => document.createElement(part)));
  return whole;
}

/**
 * @param {Bridge} bridge
 * @param {number} place
 * @param {string[]} fields
 */
function showCommand(bridge, place, [key, label, state]) {
  const [text, keyCap] = partsOf("commands", place, () => {
    const button = element("button", "span", "kbd");
    button.addEventListener("click", (event) => {
      bridge.key(key, false);
      // After a click, Space is still for pausing.
      if (event.detail > 0) button.blur();
      showPanel(bridge);
    });
    return button;
  });
  setText(text, state ? `${label}: ${state}` : label);
  setText(keyCap, key);
}

/**
 * @param {Bridge} bridge
 * @param {number} place
 * @param {string[]} fields
 */
function showSlider(bridge, place, [label, value, most]) {
  const [name, input, output] = partsOf("sliders", place, () => {
    const row = element("label", "span", "input", "output");
    row.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement) bridge.slide(place, target.valueAsNumber);
    });
    return row;
  });
  Object.assign(input, { type: "range", step: "any", max: most, value });
  setText(name, label);
  setText(output, Number(value).toFixed(Number(most) < 100 ? 2 : 0));
}

/** @param {Bridge} bridge */
export function showPanel(bridge) {
  const lines = bridge.describe().split("\n").map((line) => line.split("\t"));
  /** @param {string} kind */
  const all = (kind) => lines.filter((line) => line[0] === kind).map((line) => line.slice(1));

  all("readout").forEach(([label, value], place) => {
    const [term, definition] = partsOf("readouts", place, () => element("div", "dt", "dd"));
    setText(term, label);
    setText(definition, value);
  });
  all("command").forEach((fields, place) => showCommand(bridge, place, fields));
  all("slider").forEach((fields, place) => showSlider(bridge, place, fields));
  for (const [id, text] of all("text")) setText(byId(id, HTMLElement), text);

  const [kinetic, total, measured, maxwell] = all("series").map(([, places, ...values]) => ({
    places: Number(places),
    values: values.map(Number),
  }));
  plot(byId("energy", HTMLCanvasElement), kinetic, total, false);
  plot(byId("speeds", HTMLCanvasElement), measured, maxwell, true);
}
