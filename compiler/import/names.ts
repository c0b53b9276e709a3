/** Converts names from other tools to valid Synesis names and portable file names. */

import { isCodeName, isIdentifier, toCaselessKey, toCodeName } from "../syntax/names.ts";

/** Keeps a file name under 255 bytes, including a numeric suffix and an extension. */
const MAX_STEM_LENGTH = 56;

/** Returns a valid code or topic name. An `originalName` that is already valid is only normalized to NFC. */
export function sanitizeCodeName(originalName: string, fallback: string): string {
  // macOS decomposes the accents of file names, and the Python toolchain rejects a combining mark in a name.
  const name = originalName.normalize("NFC");
  return isCodeName(name) ? name : toCodeName(name.replaceAll(" - ", " ")) || fallback;
}

/** Returns a valid project, field or relation name. */
export function toIdentifier(name: string, fallback: string): string {
  const codeName = toCodeName(sanitizeCodeName(name, fallback));
  return isIdentifier(codeName) ? codeName : `_${codeName}`;
}

/** Returns a file stem that is valid on every file system. Windows reserves device names such as `con`. */
export function toFileStem(name: string, fallback: string): string {
  const stem = Array.from(sanitizeCodeName(name, fallback).slice(0, 2 * MAX_STEM_LENGTH)).slice(
    0,
    MAX_STEM_LENGTH,
  ).join("");
  return /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(stem) ? `${stem}_` : stem;
}

/** The Python toolchain accepts only ASCII letters, digits, `_` and `-` in a key, and no symbol at its start. */
export function toSourceKey(name: string): string {
  const asciiName = name.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[^ -~]+|\./g, " ").replace(
    /^[\W_]+/,
    "",
  );
  const hasLostAllLetters = /\p{L}/u.test(name) && !/[a-z]/i.test(asciiName);
  return toFileStem(hasLostAllLetters ? `source ${asciiName}` : asciiName, "source");
}

/** Allocates names that are unique under case-insensitive comparison. */
export class NameAllocator {
  /** Maps each allocated name, case-folded, to the last numeric suffix appended to it. */
  readonly #lastSuffixes = new Map<string, number>();

  constructor(reservedNames: Iterable<string> = []) {
    for (const name of reservedNames) this.allocateName(name);
  }

  has(name: string): boolean {
    return this.#lastSuffixes.has(toCaselessKey(name));
  }

  allocateName(requestedName: string): string {
    let name = requestedName;
    while (this.has(name)) {
      const suffix = this.#lastSuffixes.get(toCaselessKey(requestedName))! + 1;
      this.#lastSuffixes.set(toCaselessKey(requestedName), suffix);
      name = `${toCodeName(requestedName)}_${suffix}`;
    }
    this.#lastSuffixes.set(toCaselessKey(name), 1);
    return name;
  }
}

/** Returns 10 hexadecimal digits that depend only on `text`: two FNV-1a hashes with different multipliers. */
export function computeTextHash(text: string): string {
  let [low, high] = [0x811c9dc5, 0x811c9dc5];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ text.charCodeAt(index), 0x5bd1e995);
  }
  return ((high >>> 24) * 2 ** 32 + (low >>> 0)).toString(16).padStart(10, "0");
}

/** Like `toSourceKey`, with a hash of `name` if the key omits letters, so that distinct names keep distinct keys. */
export function toStableSourceKey(name: string): string {
  if (name.length <= MAX_STEM_LENGTH && /^(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[a-z\d][\w-]*$/i.test(name)) {
    return name;
  }
  const key = toSourceKey(name);
  const countLetters = (text: string) => text.normalize("NFKD").match(/[\p{L}\p{N}]/gu)?.length ?? 0;
  return countLetters(key) === countLetters(name) ? key : `${key}_${computeTextHash(toCaselessKey(name))}`;
}

/** Returns a code name that the Python toolchain accepts too: it rejects combining marks and joiners. */
export function toPortableCodeName(name: string, fallback: string): string {
  return sanitizeCodeName(name.normalize("NFC").replace(/[\p{M}\p{Cf}]/gu, ""), fallback);
}
