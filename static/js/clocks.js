// Runs the clocks and the timer on from the server's last reading.
import { one, onSwap } from "./dom.js";
import { sound } from "./sounds.js";
import { swapped } from "./swaps.js";
import { clockFace } from "./time.js";

let warned = false;

function tick() {
  const since = Date.now() - swapped;
  const up = one("[data-up]");
  if (up) up.textContent = `${Math.floor((Number(up.dataset.up) + since) / 1e3)}`;
  const down = one("[data-down]");
  const left = Math.max(0, Number(down?.dataset.down) - since);
  // The server writes days.
  if (!down || left >= 864e5) return;
  const low = left < 1e4;
  down.textContent = clockFace(left);
  down.classList.toggle("low", low);
  if (!down.matches("[data-own]")) return;
  if (low && !warned) sound("low");
  warned = low;
}
onSwap(tick);
setInterval(tick, 50);
