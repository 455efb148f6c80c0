declare const htmx: {
  registerExtension(name: string, hooks: Record<string, (element: Element, detail: any) => unknown>): void;
};
