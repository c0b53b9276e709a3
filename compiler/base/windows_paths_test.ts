import assert from "node:assert/strict";
import { win32 } from "node:path";
import * as windowsPaths from "./windows_paths.ts";

const ROOTS = ["C:\\", "D:/", "\\\\server\\share\\", "//server/other/"];
const RELATIVE_PATHS = ["", "a", "A\\b", "a/./b//é c", "a\\..", "..\\..\\b", "ab"];
const ABSOLUTE_PATHS = ROOTS.flatMap((root) => RELATIVE_PATHS.map((path) => root + path));

function assertMatchesNode(name, ...args) {
  const expected = win32[name](...args).replaceAll("\\", "/");
  assert.equal(windowsPaths[name](...args), expected, `${name}(${args})`);
}

Deno.test("the Windows path functions agree with node:path at drive and UNC roots", () => {
  for (const path of ABSOLUTE_PATHS) {
    assertMatchesNode("normalize", path);
    assertMatchesNode("dirname", win32.resolve(path));
    for (const other of [...RELATIVE_PATHS, "\\x"]) {
      assertMatchesNode("join", path, other);
      assertMatchesNode("resolve", path, other);
    }
    for (const other of ABSOLUTE_PATHS) {
      assertMatchesNode("resolve", path, other);
      const isSameRoot = win32.parse(path).root === win32.parse(other).root;
      if (isSameRoot) assertMatchesNode("relative", path, other);
      else assert.equal(windowsPaths.relative(path, other), windowsPaths.normalize(other));
    }
  }
});

Deno.test("normalize uppercases the drive letter, removes a verbatim prefix and ends a root with a slash", () => {
  const paths = ["c:\\a", "\\\\?\\c:\\a", "\\\\?\\UNC\\server\\share\\a", "\\\\server\\share", "a\\b"];
  const expected = ["C:/a", "C:/a", "//server/share/a", "//server/share/", "a/b"];
  assert.deepEqual(paths.map(windowsPaths.normalize), expected);
});
