import { foldCaseAndAccents } from "../../base/strings.ts";

const MAX_SLUG_LENGTH = 80;
/** Names reserved by OKF, and Windows device names. */
const RESERVED_NAME_PATTERN = /^(?:index|log|con|prn|aux|nul|com\d|lpt\d)$/;

/** Returns a function that generates unique file name stems for one directory. */
export function createSlugGenerator(): (name: string) => string {
  const usedSlugs = new Set<string>();
  const lastNumbers = new Map<string, number>();
  return (name) => {
    const asciiName = foldCaseAndAccents(name).match(/[a-z\d]+/g)?.join("-") ?? "untitled";
    const stem = truncateSlug(
      RESERVED_NAME_PATTERN.test(asciiName) ? `${asciiName}-concept` : asciiName,
      MAX_SLUG_LENGTH,
    );
    let slug = stem;
    while (usedSlugs.has(slug)) {
      const number = (lastNumbers.get(stem) ?? 1) + 1;
      lastNumbers.set(stem, number);
      slug = `${truncateSlug(stem, MAX_SLUG_LENGTH - `-${number}`.length)}-${number}`;
    }
    usedSlugs.add(slug);
    return slug;
  };
}

function truncateSlug(slug: string, length: number): string {
  return slug.slice(0, length).replace(/-$/, "");
}
