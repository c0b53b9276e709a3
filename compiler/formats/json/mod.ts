/**
 * JSON text.
 *
 * @module
 */

export { type Document, serializeJson } from "./serialize.ts";
