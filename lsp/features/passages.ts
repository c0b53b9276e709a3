/**
 * The locations of coded passages in transcripts.
 *
 * @module
 */

import { type Anchor, getAnchors } from "../../compiler/anchoring/mod.ts";
import type { Block, Project } from "../../compiler/model/mod.ts";
import type { Location } from "../../compiler/text/mod.ts";

export function isSameBlock(a: Block, b: Block): boolean {
  return a.file === b.file && a.offset === b.offset;
}

/** Omits the anchors in a field's text, which has no file. */
export function locatePassages(anchors: readonly Anchor[]): Location[] {
  return anchors.flatMap((anchor) => anchor.source.file?.toLocation(anchor) ?? []);
}

/** Returns each transcript passage that has one of the code `keys`, once. */
export function findCodedPassages(projects: readonly Project[], keys: ReadonlySet<string>): Location[] {
  const anchors = projects.filter(({ transcripts }) => transcripts.paths.size > 0).flatMap((project) =>
    [...new Set(project.findItemsUsing(keys).map(({ key }) => key))].flatMap((key) =>
      getAnchors(project, key)
    )
  );
  const passages = locatePassages(
    anchors.filter(({ item }) => item.resolved.uses.some(({ key }) => keys.has(key))),
  );
  return [
    ...new Map(passages.map((passage) => [`${passage.start} ${passage.end} ${passage.file.path}`, passage]))
      .values(),
  ];
}
