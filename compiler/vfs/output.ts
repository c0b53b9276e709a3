/**
 * The content of a file or stream to be written.
 *
 * @module
 */

import type { ByteSink } from "./file_system.ts";

/** Text that is too long for one string is passed as chunks. */
export type Output = string | Uint8Array | Iterable<string>;

const BUFFER_BYTES = 1 << 18;
const encoder = new TextEncoder();

export function writeOutput(sink: ByteSink, content: Output): void {
  for (const bytes of encodeOutput(content)) {
    for (let offset = 0; offset < bytes.length;) offset += sink.writeSync(bytes.subarray(offset));
  }
}

/** Yields UTF-8 in few large buffers, without holding all of it. Each buffer is valid until the next is requested. */
export function* encodeOutput(content: Output): Generator<Uint8Array> {
  if (content instanceof Uint8Array) return yield content;
  const isString = typeof content === "string";
  // `encodeInto` is nearly twice as fast as `encode`. A UTF-16 unit takes at most three bytes.
  const buffer = new Uint8Array(isString ? Math.min(3 * content.length, BUFFER_BYTES) : BUFFER_BYTES);
  let length = 0;
  for (let chunk of isString ? [content] : content) {
    for (;;) {
      const { read, written } = encoder.encodeInto(chunk, buffer.subarray(length));
      length += written;
      if (read === chunk.length) break;
      yield buffer.subarray(0, length);
      [chunk, length] = [chunk.slice(read), 0];
    }
  }
  yield buffer.subarray(0, length);
}
