import { fitPixels } from "./elements.js";

/** @typedef {{ places: number, values: number[] }} Series */

const blue = "#60a5fa";
const orange = "#fb923c";

/**
 * Draws the first series as bars or as a line, and the second as a line.
 * @param {HTMLCanvasElement} canvas
 * @param {Series} first
 * @param {Series} second
 * @param {boolean} hasBars
 */
export function plot(canvas, first, second, hasBars) {
  fitPixels(canvas);
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const all = [...first.values, ...second.values];
  const low = Math.min(0, ...all);
  const high = 1.1 * Math.max(1e-30, ...all);
  const pitch = canvas.width / first.places;
  /** @param {number} value */
  const yOf = (value) => (canvas.height * (high - value)) / (high - low);
  /** @type {(series: Series, colour: string) => void} */
  const line = ({ values }, colour) => {
    pen.beginPath();
    values.forEach((value, at) => pen.lineTo((at + 0.5) * pitch, yOf(value)));
    pen.strokeStyle = colour;
    pen.lineWidth = 2 * devicePixelRatio;
    pen.stroke();
  };

  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = blue;
  if (hasBars) {
    first.values.forEach((value, at) => {
      pen.fillRect((at + 0.1) * pitch, yOf(value), 0.8 * pitch, canvas.height);
    });
  }
  line(second, orange);
  if (!hasBars) line(first, blue);
}
