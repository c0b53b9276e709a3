import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { decodeText } from "./decode.ts";

Deno.test("decodeText() follows a byte order mark and removes it", () => {
  const encodeWithBom = (encoding) => Buffer.from("\ufeffJoão", encoding);
  for (const bytes of [encodeWithBom("utf8"), encodeWithBom("utf16le"), encodeWithBom("utf16le").swap16()]) {
    assert.equal(decodeText(bytes, "a.txt"), "João");
    assert.equal(decodeText(bytes, "a.txt", "windows-1252"), "João");
  }
});

Deno.test("decodeText() applies `encoding` only to bytes that are not UTF-8", () => {
  assert.equal(decodeText(Buffer.from("João"), "a.txt", "windows-1252"), "João");
  assert.equal(decodeText(Buffer.from("João", "latin1"), "a.txt", "windows-1252"), "João");
  assert.equal(decodeText(Buffer.from("Ana", "utf16le"), "a.txt", "utf-16le"), "Ana");
});

Deno.test("decodeText() names the file and the option if the bytes are not UTF-8", () => {
  for (const bytes of [Buffer.from("João", "latin1"), Buffer.from("Ana", "utf16le")]) {
    assert.throws(() => decodeText(bytes, "a.txt"), /`a.txt` is not valid UTF-8.*encoding windows-1252/);
  }
});
