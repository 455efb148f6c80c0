// What the functions that tests run in a page find there, or leave there.
interface Window {
  axe: typeof import("axe-core");
  loadedOnce: boolean;
  redraws: number;
  released: Record<string, number>;
  shared: string;
  painted: Record<string, number>;
  tones: number[];
  versions: number[];
}

interface Element {
  _htmx: { sse: { reader: object | null } };
  dataset: DOMStringMap;
}
