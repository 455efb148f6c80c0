import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

/** The first of these programs that is on PATH. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names.join(" or ")} must be installed and on PATH`);
  return found;
}

export function firstLine(child) {
  return new Promise((resolve, reject) => {
    createInterface(child.stdout).once("line", resolve);
    child.once("error", reject);
    child.once("exit", (code) => reject(new Error(`${child.spawnfile} ended with ${code}`)));
  });
}

/** Has a server of the tests' own listen on a free loopback port, and gives the port. */
export async function listen(listener) {
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return listener.address().port;
}

export async function stop(child, signal = "SIGTERM") {
  if (child.kill(signal)) await once(child, "exit");
}

/** How to start Chromium so that it talks to nobody but the server under test. */
export function chromiumOptions() {
  return {
    executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-gpu",
      "--disable-quic",
      "--disable-sync",
      "--no-first-run",
      "--no-proxy-server",
      "--host-resolver-rules=MAP games.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  };
}
