import assert from "node:assert/strict";
import { existsSync } from "node:fs";

const PAGES = [
  "../README.md",
  "../CHANGELOG.md",
  ...[...Deno.readDirSync(import.meta.dirname)].map(({ name }) => name).filter((name) =>
    name.endsWith(".md")
  ),
];

const readWithoutCodeBlocks = (url) => Deno.readTextFileSync(url).replace(/^```[^]*?^```$/gm, "");

/** Returns the anchors that GitHub generates from the headings of the page at `url`. */
function getAnchors(url) {
  return [...readWithoutCodeBlocks(url).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    `#${heading.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-")}`
  );
}

function getRelativeLinks(url) {
  return [...readWithoutCodeBlocks(url).matchAll(/\]\((?!\w+:)([^)\s]+)\)/g)].map(([, link]) => link);
}

Deno.test("every relative link in the docs resolves to a file, and its fragment to a heading", () => {
  const brokenLinks = PAGES.flatMap((name) => {
    const page = new URL(name, import.meta.url);
    return getRelativeLinks(page).filter((link) => {
      const target = new URL(link, page);
      return !existsSync(target) || (target.hash && !getAnchors(target).includes(decodeURI(target.hash)));
    }).map((link) => `${name}: ${link}`);
  });
  assert.deepEqual(brokenLinks, []);
});

Deno.test("the README links to every page", () => {
  const links = getRelativeLinks(new URL("../README.md", import.meta.url));
  assert.deepEqual(PAGES.filter((name) => !name.startsWith("../") && !links.includes(`docs/${name}`)), []);
});
