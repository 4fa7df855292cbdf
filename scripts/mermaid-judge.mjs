// Reads a JSON array of diagrams, and writes Mermaid's error for each: "" when it accepts the diagram.
import { json } from "node:stream/consumers";
import { JSDOM } from "jsdom";

// Mermaid's sanitizer looks for a window as it loads.
globalThis.window = new JSDOM("").window;
globalThis.document = window.document;
globalThis.Option = window.Option;
const { default: mermaid } = await import("mermaid");

const errors = [];
for (const diagram of await json(process.stdin)) {
  errors.push(await mermaid.parse(diagram).then(() => "", (error) => String(error?.message || error)));
}
process.stdout.write(JSON.stringify(errors));
