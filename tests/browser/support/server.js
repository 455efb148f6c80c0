import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { firstLine, stop } from "./programs.js";

const ROOT = join(import.meta.dirname, "../../..");
const BINARY = resolve(ROOT, process.env.QIPAN_BINARY ?? "target/debug/qipan");

/** The real binary, on a free port and with a database of its own. */
export class Server {
  #folder = mkdtempSync(join(tmpdir(), "qipan-"));
  #child;
  url = "http://127.0.0.1:0";

  /** After a kill, starts again at the same address. */
  async start() {
    const flags = ["--listen", new URL(this.url).host, "--static", join(ROOT, "static")];
    this.#child = spawn(BINARY, flags, { cwd: this.#folder, env: { RUST_LOG: "error" }, stdio: ["ignore", "pipe", "inherit"] });
    [this.url] = (await firstLine(this.#child)).match(/http:\/\/[\d.:]+/);
    return this;
  }

  kill() {
    return stop(this.#child, "SIGKILL");
  }

  async close() {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }

  /** Posts a form as a client with no cookie, and gives the path that it is sent on to. */
  async post(path, fields = {}) {
    const answer = await fetch(this.url + path, { method: "POST", body: new URLSearchParams(fields), redirect: "manual" });
    if (answer.status !== 303) throw new Error(`${path} answered ${answer.status}`);
    return answer.headers.get("location");
  }
}
