/**
 * Exits if Deno is too old. Import this module first, so that no other module is evaluated in that case.
 *
 * @module
 */

const MINIMUM_VERSION = { major: 2, minor: 9 };

export function isSupportedVersion(version: string): boolean {
  const [major, minor] = version.split(".").map(Number);
  return (major - MINIMUM_VERSION.major || minor - MINIMUM_VERSION.minor) >= 0;
}

if (!isSupportedVersion(Deno.version.deno)) {
  const minimum = `${MINIMUM_VERSION.major}.${MINIMUM_VERSION.minor}`;
  console.error(
    globalThis.navigator.language.startsWith("pt")
      ? `O synesis requer o Deno ${minimum} ou posterior, e este é o ${Deno.version.deno}: execute \`deno upgrade\`.`
      : `synesis needs Deno ${minimum} or later, and this is ${Deno.version.deno}: run \`deno upgrade\`.`,
  );
  Deno.exit(2);
}
