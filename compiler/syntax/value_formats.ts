/**
 * Validation of the values of `EXPORT` properties.
 *
 * @module
 */

/** An ISO 8601 date and time with a zone. */
export function isTimestamp(text: string): boolean {
  try {
    Temporal.Instant.from(text);
  } catch {
    return false;
  }
  // Temporal also accepts suffixes such as `[Europe/Lisbon]`, which are not part of ISO 8601.
  return !text.includes("[");
}

/** `scheme://…`, with none of the characters that an IRI may not contain. */
export function isIri(text: string): boolean {
  return /^[a-z][a-z\d+.-]*:\/\/[^\s\p{Cc}<>"{}|^`\\]+$/iu.test(text);
}

export function isNamespace(text: string): boolean {
  return isIri(text) && /[/#]$/.test(text);
}

export function isLanguageTag(text: string): boolean {
  return /^[a-z]{2,3}(?:-[a-z\d]{2,8})*$/i.test(text);
}

/** Whether `path` starts like `C:/data`, which is absolute on Windows and relative on other systems. */
export function startsWithDrive(path: string): boolean {
  return /^[a-z]:/i.test(path);
}
