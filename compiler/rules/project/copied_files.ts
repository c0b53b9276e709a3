/**
 * Annotation files whose items nearly all duplicate those of another, such as a synchronization tool's copy.
 *
 * @module
 */

import { appendToGroup } from "../../base/collections.ts";
import { getRelativePath } from "../../base/paths.ts";
import type { DataFile } from "../../model/data_file.ts";
import { ItemIndex } from "../../model/item_index.ts";
import type { Project } from "../../model/project.ts";
import type { Location } from "../../text/text_file.ts";
import { defineRule, type DiagnosticSink, getFirstOccurrenceNotes } from "../diagnostic.ts";

/** The minimum fraction of a file's distinct items that must also occur in another file. */
const MIN_DUPLICATE_FRACTION = 0.8;
/** Up to this many nodes in the files to compare, hashing every item costs a few milliseconds. */
const MAX_UNSAMPLED_NODES = 4000;
/** Matches the markers that file managers, synchronization tools and users add to the file name of a copy. */
const COPY_NAME_PATTERN =
  /sync-conflict|conflicted|conflito|\(\d+\)|(?<![a-z])(?:copy|c[oó]pia|kopie?|backup|bak|old)(?![a-z])/i;

/** `copy` and `original` are paths relative to the project directory. */
interface CopyPair {
  readonly copy: string;
  readonly original: string;
  readonly duplicateCount: number;
  /** The number of distinct items in `copy`. */
  readonly itemCount: number;
}

const copiedFile = defineRule<CopyPair & { first: Location }>({
  code: "X041",
  severity: "error",
  invalidatesCounts: true,
  en: ({ copy, original, duplicateCount, itemCount }) => [
    `\`${copy}\` looks like a copy of \`${original}\`: ${duplicateCount} of ${itemCount} items would count twice`,
    "Move any work that only the copy has into the other file. Then delete the copy, or move it out of the project.",
  ],
  pt: ({ copy, original, duplicateCount, itemCount }) => [
    `\`${copy}\` parece uma cópia de \`${original}\`: ${duplicateCount} de ${itemCount} itens contariam duas vezes`,
    "Passe para o outro arquivo o trabalho que só a cópia tem. Depois apague a cópia ou tire-a do projeto.",
  ],
  getRelated: getFirstOccurrenceNotes,
});

/** Checks successive versions of one project. A pair of files is compared again only if one of them changed. */
export class CopyDetector {
  /** By relative path. Holds only the files that share a source with another. */
  #indexes = new Map<string, ItemIndex>();
  #pairs: CopyPair[] = [];

  check({ annotationFiles, root }: Project, report: DiagnosticSink<Location>): void {
    const filesBySource = new Map<string, DataFile[]>();
    for (const data of annotationFiles) {
      for (const key of data.firstItems.keys()) appendToGroup(filesBySource, key, data);
    }
    const groups = [...filesBySource.values()].filter((group) => group.length > 1);
    const paths = new Map(
      [...new Set(groups.flat())].map((data) => [data, getRelativePath(root, data.file.path)]),
    );

    const isSampled =
      paths.keys().reduce((sum, { tree }) => sum + tree.nodes.length, 0) > MAX_UNSAMPLED_NODES;
    const previous = this.#indexes;
    const indexes = this.#indexes = new Map<string, ItemIndex>();
    for (const [{ tree: { nodes } }, path] of paths) {
      const index = previous.get(path);
      const isCurrent = index?.nodes === nodes && index.isSampled === isSampled;
      indexes.set(path, isCurrent ? index : new ItemIndex(nodes, isSampled, index));
    }
    const isUnchanged = (path: string) => indexes.has(path) && indexes.get(path) === previous.get(path);
    this.#pairs = this.#pairs.filter(({ copy, original }) => isUnchanged(copy) && isUnchanged(original));

    const comparedFiles = new Set<DataFile>();
    for (const [data, path] of paths) {
      if (isUnchanged(path)) continue;
      comparedFiles.add(data);
      for (const other of new Set([...data.firstItems.keys()].flatMap((key) => filesBySource.get(key)!))) {
        const pair = comparedFiles.has(other) ? undefined : this.#compareFiles(path, paths.get(other)!);
        if (pair) this.#pairs.push(pair);
      }
    }
    if (this.#pairs.length > 0) reportCopies(this.#pairs, paths, report);
  }

  #compareFiles(pathA: string, pathB: string): CopyPair | undefined {
    const [a, b] = [this.#indexes.get(pathA)!, this.#indexes.get(pathB)!];
    if (!a.mayOverlap(b)) return undefined;
    const duplicateCount = a.itemKeys.intersection(b.itemKeys).size;
    const files = [{ path: pathA, itemCount: a.itemKeys.size }, { path: pathB, itemCount: b.itemKeys.size }]
      .map((file) => ({ ...file, isDuplicated: duplicateCount / file.itemCount >= MIN_DUPLICATE_FRACTION }));
    if (!files.some(({ isDuplicated }) => isDuplicated)) return undefined;
    const [original, copy] = files.sort((x, y) =>
      +COPY_NAME_PATTERN.test(x.path) - +COPY_NAME_PATTERN.test(y.path) ||
      +x.isDuplicated - +y.isDuplicated ||
      comparePaths(x.path, y.path)
    );
    // A single common item may be a coincidence.
    if (duplicateCount === 1 && !COPY_NAME_PATTERN.test(copy.path)) return undefined;
    return { copy: copy.path, original: original.path, duplicateCount, itemCount: copy.itemCount };
  }
}

/** Shorter paths first, since a copy's name extends the original's. */
function comparePaths(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : +(a > b));
}

/** Reports each copy once, at its first item, against an original that is not itself a copy if there is one. */
function reportCopies(
  pairs: readonly CopyPair[],
  paths: ReadonlyMap<DataFile, string>,
  report: DiagnosticSink<Location>,
): void {
  const files = new Map(paths.entries().map(([data, path]) => [path, data]));
  const locateFirstItem = (path: string) => files.get(path)!.firstItems.values().next().value!.headerLocation;
  const pairsByCopy = Map.groupBy(pairs, ({ copy }) => copy);
  for (const copy of files.keys()) {
    const pair = pairsByCopy.get(copy)?.sort((a, b) =>
      +pairsByCopy.has(a.original) - +pairsByCopy.has(b.original) || comparePaths(a.original, b.original)
    )[0];
    if (pair) report(copiedFile, locateFirstItem(copy), { ...pair, first: locateFirstItem(pair.original) });
  }
}

export const RULES = [copiedFile];
