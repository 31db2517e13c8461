// The texts, buttons, legend, sliders and plots, as the bridge describes them.

import { byId, copyOf, setText, setTexts, showList } from "./elements.js";
import { listenToSlider } from "./input.js";

/** @import { Bridge } from "./bridge.js" */

/** @type {HTMLElement[]} */
const buttons = [];

/**
 * @param {Bridge} bridge
 * @param {string[]} fields
 * @param {number} place
 */
function addButton(bridge, [row, title, kind, key, label], place) {
  const parent = document.querySelectorAll(`[data-row="${row}"]`)[0];
  if (title && !parent.querySelector("h2")) {
    setTexts(parent.appendChild(copyOf("title")), [title, kind === "choice" ? key : ""]);
  }
  const button = parent.appendChild(copyOf("button"));
  setTexts(button, [label, kind === "choice" ? "" : key]);
  button.addEventListener("click", () => {
    bridge.click(place);
    showPanel(bridge);
  });
  return button;
}

/**
 * @param {Bridge} bridge
 * @param {string[][]} all
 */
function showButtons(bridge, all) {
  all.forEach((fields, place) => {
    const button = (buttons[place] ??= addButton(bridge, fields, place));
    const [, , kind, , , isShown, isOn] = fields;
    button.hidden = !isShown;
    if (kind !== "action") button.setAttribute("aria-pressed", String(Boolean(isOn)));
  });
}

/**
 * @param {Bridge} bridge
 * @param {string[][]} all
 */
function showSliders(bridge, all) {
  /** @param {HTMLElement} row */
  const inputOf = (row) => row.querySelectorAll("input")[0];
  showList(
    "sliders",
    all,
    (row, [label, value, max]) => {
      Object.assign(inputOf(row), { max, value });
      setTexts(row, [label, Number(value).toFixed(Number(max) < 100 ? 2 : 0)]);
    },
    (row, place) => listenToSlider(inputOf(row), (value) => bridge.slide(place, value)),
  );
}

/**
 * @param {HTMLElement} figure
 * @param {string[]} fields The points are in thousandths, as "x y x y ".
 */
function showChart(figure, [hasBars, first, second, ...texts]) {
  const [bars, secondLine, firstLine] = figure.querySelectorAll("g > *");
  bars.setAttribute("d", hasBars ? first.replace(/(\S+) (\S+) /g, "M$1 0V$2") : "");
  firstLine.setAttribute("points", hasBars ? "" : first);
  secondLine.setAttribute("points", second);
  setTexts(figure, texts);
}

/** @param {Bridge} bridge */
export function showPanel(bridge) {
  const lines = bridge.describe().split("\n").map((line) => line.split("\t"));
  /** @param {string} kind */
  const all = (kind) => lines.filter((line) => line[0] === kind).map((line) => line.slice(1));

  for (const [id, text] of all("text")) setText(byId(id, HTMLElement), text);
  showButtons(bridge, all("button"));
  byId("scale", HTMLElement).hidden = all("ramp").length === 0;
  byId("ramp", HTMLElement).style.background = `linear-gradient(to right, ${all("ramp").join()})`;
  showList("swatches", all("swatch"), (item, [colour, meaning]) => {
    item.style.setProperty("--swatch", colour);
    setTexts(item, [meaning]);
  });
  showSliders(bridge, all("slider"));
  showList("charts", all("chart"), showChart);
  showList("readouts", all("readout"), setTexts);
}
