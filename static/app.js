// Comfort only. This script knows no rule of any game, and all three can be played without it.
// The server sends it as one file, with its imports in place and minified.
import "./js/swaps.js";
import "./js/unload.js";
import "./js/clicks.js";
import "./js/focus.js";
import "./js/messages.js";
import "./js/clocks.js";
import "./js/moves.js";
import "./js/taps.js";
import "./js/sharing.js";
import "./js/tabs.js";
import "./js/replay.js";
import "./js/keys.js";
import "./js/puzzles.js";
import "./js/mines.js";
import "./js/pieces.js";
import "./js/study.js";
import "./js/drafts.js";
