// Runs the clocks of a page that has many, each from its own last reading.
import { all, onSwap } from "./dom.js";
import { clockFace } from "./time.js";

/** @type {WeakMap<Element, { reading: number, at: number }>} */
const readings = new WeakMap();

function countDown() {
  for (const clock of all("[data-down]")) {
    const reading = Number(clock.getAttribute("data-down"));
    let last = readings.get(clock);
    if (last?.reading !== reading) readings.set(clock, (last = { reading, at: Date.now() }));
    const left = Math.max(0, reading - (Date.now() - last.at));
    // The server writes days.
    if (left < 864e5 && clock.textContent !== clockFace(left)) clock.textContent = clockFace(left);
  }
}
onSwap(countDown);
setInterval(countDown, 100);
