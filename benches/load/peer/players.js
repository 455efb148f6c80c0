// node players.js URL MATCHES MOVES
//
// Opens the matches over raw socket.io and prints "ready". After a line of input it plays them all,
// and prints how many moves the server confirmed.

import { randomInt, randomUUID } from "node:crypto";
import { once } from "node:events";
import process from "node:process";
import { setTimeout } from "node:timers";
import { io } from "socket.io-client";

const PATIENCE_MILLIS = 60_000;
const PLAYER = "0";

/** @typedef {{ socket: import("socket.io-client").Socket, id: string }} Match */

/**
 * @param {string} url
 * @returns {Promise<Match>}
 */
async function open(url) {
  const socket = io(`${url}/lights`, { transports: ["websocket"], forceNew: true });
  const id = randomUUID();
  socket.emit("sync", id, PLAYER, undefined, 1);
  await new Promise((synced) => socket.once("sync", synced));
  return { socket, id };
}

/**
 * @param {Match} match
 * @param {number} moves
 * @returns {Promise<number>} The number of the last state that the server sent.
 */
async function play({ socket, id }, moves) {
  let state = 0;
  while (state < moves) {
    const payload = { type: "press", args: [randomInt(100)], playerID: PLAYER };
    socket.emit("update", { type: "MAKE_MOVE", payload }, state, id, PLAYER);
    state = await new Promise((moved) => socket.once("update", (_, next) => moved(next._stateID)));
  }
  return state;
}

setTimeout(() => process.exit(1), PATIENCE_MILLIS);
const [url, count, moves] = process.argv.slice(2);
const matches = await Promise.all(Array.from({ length: Number(count) }, () => open(url)));
process.stdout.write("ready\n");
await once(process.stdin, "data");
const played = await Promise.all(matches.map((match) => play(match, Number(moves))));
process.stdout.write(`${played.reduce((sum, next) => sum + next)}\n`);
