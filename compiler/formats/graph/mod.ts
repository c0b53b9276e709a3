/**
 * Graph text.
 *
 * @module
 */

export { formatMermaidGraph } from "./mermaid.ts";
