// The sounds, and the switch that mutes them.
import { on, one } from "./dom.js";

/** @type {Record<string, number[]>} */
const tunes = { move: [330], check: [494, 659], low: [880, 880, 880], end: [392, 494, 587] };
/** @type {AudioContext | undefined} */
let audio;
let muted = false;

/** @param {string} cue */
export function sound(cue) {
  if (muted || !audio) return;
  let at = audio.currentTime;
  for (const frequency of tunes[cue] ?? []) {
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.07, at).exponentialRampToValueAtTime(0.001, at + 0.13);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop((at += 0.13));
  }
}

// Browsers let sound start only within a click or a key press.
for (const name of ["pointerup", "keydown"]) {
  on(name, () => {
    if (muted || !window.AudioContext || navigator.userActivation?.isActive === false) return;
    (audio ??= new AudioContext()).resume().catch(() => {});
  });
}

/** @param {boolean} [toggle] */
function mute(toggle) {
  try {
    if (toggle) muted = !muted;
    if (toggle) localStorage.muted = muted ? "1" : "";
    muted = localStorage.muted === "1";
  } catch {
    // With storage blocked, the switch lasts as long as the page.
  }
  one("#mute")?.setAttribute("aria-pressed", `${muted}`);
}
mute();
on("click", ({ target }) => target.id === "mute" && mute(true));
