// Serves 10x10 Lights Out from boardgame.io's in-memory store, and prints its address.

import process from "node:process";
import core from "boardgame.io/dist/cjs/core.js";
import boardgame from "boardgame.io/dist/cjs/server.js";

const SIDE = 10;

/** @typedef {{ lit: boolean[] }} Board */

/** @type {import("boardgame.io").Move<Board>} */
const press = ({ G }, /** @type {number} */ cell) => {
  if (!Number.isInteger(cell) || cell < 0 || cell >= SIDE * SIDE) return core.INVALID_MOVE;
  const [row, col] = [Math.floor(cell / SIDE), cell % SIDE];
  const toggle = (/** @type {number} */ at) => (G.lit[at] = !G.lit[at]);
  toggle(cell);
  if (row > 0) toggle(cell - SIDE);
  if (row < SIDE - 1) toggle(cell + SIDE);
  if (col > 0) toggle(cell - 1);
  if (col < SIDE - 1) toggle(cell + 1);
};

/** @type {import("boardgame.io").Game<Board>} */
const lights = {
  name: "lights",
  setup: () => ({ lit: Array(SIDE * SIDE).fill(false) }),
  moves: { press },
  endIf: ({ G }) => G.lit.every(Boolean) || undefined,
  disableUndo: true,
};

// `run` would listen on every interface, and add a lobby that the players do not use.
const { app } = boardgame.Server({ games: [lights], origins: [] });
const server = app.listen(0, "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  process.stdout.write(`http://127.0.0.1:${port}\n`);
});
