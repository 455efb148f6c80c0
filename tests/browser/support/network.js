import { connect, createServer } from "node:net";
import { listen } from "./programs.js";

/** The wire between a browser and the server, which a test can measure, slow down and cut. */
export class Network {
  #links = new Set();
  #listener;
  url = "";
  /** The bytes that the server has sent. */
  received = 0;
  /** In milliseconds, half of it each way. Chromium's own emulation does not delay an open stream. */
  roundTrip = 0;
  /** Is given each piece that the browser sends, and says whether the connection then breaks "before" or "after" the server gets it. */
  breaks = (/** @type {string} */ text) => void text;

  async start(server) {
    this.#listener = createServer({ noDelay: true }, (near) => {
      const far = connect({ port: Number(new URL(server.url).port), host: "127.0.0.1", noDelay: true });
      const link = { near, far, forgotten: false, losesAnswer: false };
      this.#links.add(link);
      const [up, down] = [this.#delay(), this.#delay()];
      near.on("data", (bytes) => {
        const fate = link.forgotten ? "before" : this.breaks(bytes.toString());
        link.losesAnswer ||= fate === "after";
        up(() => (fate === "before" ? near.resetAndDestroy() : far.write(bytes)));
      });
      far.on("data", (bytes) => {
        this.received += bytes.length;
        down(() => (link.losesAnswer ? near.resetAndDestroy() : near.write(bytes)));
      });
      near.on("error", () => {}).on("close", () => up(() => far.destroy()));
      far.on("error", () => {}).on("close", () => link.forgotten || down(() => near.end()));
    });
    this.url = `http://127.0.0.1:${await listen(this.#listener)}`;
    return this;
  }

  /** Gives a function that takes each step half a round trip later, in their order. */
  #delay() {
    /** @type {Promise<unknown>} */
    let last = Promise.resolve();
    return (step) => {
      const arrived = this.roundTrip && new Promise((resolve) => setTimeout(resolve, this.roundTrip / 2));
      last = Promise.all([last, arrived]).then(step).catch(() => {});
    };
  }

  /** As after a sleep: the server has dropped every connection, and the browser learns so only by writing to one. */
  forgetConnections() {
    for (const link of this.#links) {
      link.forgotten = true;
      link.far.destroy();
    }
  }

  /** Breaks every connection, with whatever is on its way. */
  cut() {
    for (const { near, far } of this.#links) [near, far].forEach((end) => end.destroy());
    this.#links.clear();
  }

  close() {
    this.cut();
    this.#listener.close();
  }
}
