// What is typed or chosen on a page is there again after a reload or a change of language.
import { all, one } from "./dom.js";

/** The page's address as the server gives it. On a game's page, the query only picks a view. */
function address() {
  const here = one("#here")?.getAttribute("value") ?? "";
  return one("#game") ? here.split("?")[0] : here;
}

/** Each field, with a name of its own and the property that holds its state.
 * @returns {[string, any, string][]} */
function fields() {
  /** @type {Record<string, number>} */
  const seen = {};
  return all("input:not([type=hidden],[type=file],[type=password],[type=range]), select, textarea, details").map((field) => {
    const { name, type } = field;
    seen[name] = (seen[name] ?? 0) + 1;
    return [`${name} ${seen[name]} ${field.id}`, field, !type ? "open" : /radio|checkbox/.test(type) ? "checked" : "value"];
  });
}

// Only what differs from this is the reader's own. A refused form is served as it was typed.
const served = new Map(one(".problem") ? [] : fields().map(([name, field, state]) => [name, field[state]]));

try {
  const draft = JSON.parse(sessionStorage.draft ?? "{}");
  for (const [name, field, state] of draft.address === address() ? fields() : []) {
    if (name in draft.states) field[state] = draft.states[name];
  }
  addEventListener("pagehide", () => {
    const now = fields().map(([name, field, state]) => [name, field[state]]);
    const states = Object.fromEntries(now.filter(([name, state]) => state !== served.get(name)));
    sessionStorage.draft = JSON.stringify({ address: address(), states });
  });
} catch {
  // Storage is blocked.
}
