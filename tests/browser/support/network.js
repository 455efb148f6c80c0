import { connect, createServer } from "node:net";
import { listen } from "./programs.js";

/** The wire between a browser and the server, which a test can measure and cut. */
export class Network {
  #links = new Set();
  #listener;
  url = "";
  received = 0;

  async start(server) {
    this.#listener = createServer((near) => {
      const far = connect(Number(new URL(server.url).port), "127.0.0.1");
      const link = { near, far };
      this.#links.add(link);
      near.pipe(far).pipe(near);
      far.on("data", (bytes) => (this.received += bytes.length));
      near.on("error", () => far.destroy());
      far.on("error", () => near.destroy());
    });
    this.url = `http://127.0.0.1:${await listen(this.#listener)}`;
    return this;
  }

  /** As after a sleep: the server has dropped every connection, and the browser learns so only by writing to one. */
  forgetConnections() {
    for (const { near, far } of this.#links) {
      near.unpipe(far);
      far.unpipe(near);
      far.destroy();
      near.once("data", () => near.resetAndDestroy()).resume();
    }
  }

  close() {
    for (const { near, far } of this.#links) [near, far].forEach((end) => end.destroy());
    this.#listener.close();
  }
}
