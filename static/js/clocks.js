// Runs the clocks and the timer on from the server's last reading.
import { one, onSwap } from "./dom.js";
import { sound } from "./sounds.js";
import { swapped } from "./swaps.js";

let warned = false;

function tick() {
  const since = Date.now() - swapped;
  const up = one("[data-up]");
  if (up) up.textContent = `${Math.floor((Number(up.dataset.up) + since) / 1e3)}`;
  const down = one("[data-down]");
  if (!down) return;
  const left = Math.floor(Math.max(0, Number(down.dataset.down) - since) / 1e3);
  down.textContent = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
  down.classList.toggle("low", left < 10);
  if (!("own" in down.dataset)) return;
  if (left < 10 && !warned) sound("low");
  warned = left < 10;
}
onSwap(tick);
setInterval(tick, 100);
