/**
 * REFI-QDA import.
 *
 * @module
 */

export { importRefiProject } from "./import.ts";
export { parseOffsetsOption } from "./offsets.ts";
export { validateEncoding } from "../decode.ts";
