declare const htmx: {
  registerExtension(name: string, hooks: Record<string, (element: any, detail: any) => unknown>): void;
};
