// WebKit's driver gives no access to the console. So its pages come through a proxy that leaves
// their security policy as it is, and puts a script ahead of all others that reports their errors.
import { createServer, request } from "node:http";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";
import { listen } from "./programs.js";

function reportErrors() {
  const report = (error) => navigator.sendBeacon("/reporter", String(error));
  console.error = report;
  addEventListener("error", (event) => report(event.error ?? `${event.target} did not load`), true);
  addEventListener("unhandledrejection", (event) => report(event.reason));
  addEventListener("securitypolicyviolation", (event) => report(`Content Security Policy: ${event.violatedDirective}`));
}

export async function startReporter(server) {
  const errors = [];
  const proxy = createServer(async (asked, answer) => {
    if (asked.url === "/reporter") {
      if (asked.method === "POST") errors.push(await text(asked));
      return answer.writeHead(200, { "content-type": "text/javascript" }).end(`(${reportErrors})()`);
    }
    const headers = { ...asked.headers, "accept-encoding": "identity" };
    const forwarded = request(server.url + asked.url, { method: asked.method, headers }, async (reply) => {
      if (reply.statusCode >= 400) errors.push(`${asked.url} answered ${reply.statusCode}`);
      delete reply.headers["content-length"];
      answer.writeHead(reply.statusCode, reply.headers);
      if (!reply.headers["content-type"]?.startsWith("text/html")) return pipeline(reply, answer, () => {});
      answer.end((await text(reply)).replace("<head>", '<head><script src="/reporter"></script>'));
    });
    asked.pipe(forwarded).on("error", () => answer.destroy());
  });
  return { url: `http://127.0.0.1:${await listen(proxy)}`, errors, close: () => proxy.close().closeAllConnections() };
}
