import { INCLUDE_KINDS, type IncludeKind, isOneOf } from "../syntax/keywords.ts";
import { parseProject } from "../syntax/project.ts";
import {
  getChildNodes,
  getChildToken,
  getChildTokens,
  getFreeText,
  getHeaderNode,
  getUpperCaseText,
  type Node,
  type NodeKind,
  type Tree,
  unquoteToken,
} from "../syntax/tree.ts";
import type { Span, SpannedText } from "../text/span.ts";
import type { TextFile } from "../text/text_file.ts";

/** An `INCLUDE` or `TEMPLATE` line. */
export interface Include {
  readonly node: Node;
  readonly kind: IncludeKind | "TEMPLATE";
  /** The source text of the path, without quotes. */
  readonly path: SpannedText;
  /** The `SHARED` keyword. */
  readonly shared: Span | undefined;
}

export interface MetadataEntry {
  readonly key: string;
  readonly value: SpannedText;
}

/** The model of a `.synp` file. `PROJECT` blocks after the first are ignored. */
export class Manifest {
  readonly tree: Tree;
  readonly block: Node | undefined;
  readonly template: Include | undefined;
  readonly includes: readonly Include[];

  constructor(readonly file: TextFile) {
    this.tree = parseProject(file.text);
    this.block = getChildNodes(this.tree.root, "PROJECT")[0];
    this.template = this.getNodes("TEMPLATE").flatMap((node) => parseInclude(node) ?? []).at(-1);
    this.includes = this.getNodes("INCLUDE").flatMap((node) => parseInclude(node) ?? []);
  }

  getNodes(kind: NodeKind): Node[] {
    return getChildNodes(this.block, kind);
  }

  get header(): Span {
    return this.block ? getHeaderNode(this.block) : { start: 0, end: 0 };
  }

  get name(): string {
    return getChildToken(this.block && getHeaderNode(this.block), "name")?.text ?? "";
  }

  get description(): string | undefined {
    return getFreeText(this.getNodes("DESCRIPTION").at(-1));
  }

  /** In file order; a later key replaces an earlier one. */
  get metadata(): MetadataEntry[] {
    return this.getNodes("METADATA").flatMap((block) => getChildNodes(block, "entry")).flatMap((entry) => {
      const key = getChildToken(entry, "name");
      return key
        ? {
          key: key.text,
          value: getChildToken(entry, "text") ?? { text: "", start: entry.end, end: entry.end },
        }
        : [];
    });
  }

  /** The value of the `source_text` entry of `METADATA`. */
  get sourceText(): SpannedText | undefined {
    return this.metadata.findLast(({ key }) => key.toLowerCase() === "source_text")?.value;
  }

  getIncludes(kind: IncludeKind): Include[] {
    return this.includes.filter((include) => include.kind === kind);
  }
}

/** Splits a list such as `abstract, title`, which a comment may follow. */
export function splitFieldNames(list: string): string[] {
  return list.split("#")[0].split(/[\s,;]+/).filter(Boolean);
}

function parseInclude(node: Node): Include | undefined {
  const path = getChildToken(node, "path");
  if (!path) return undefined;
  const kind = getUpperCaseText(getChildToken(node, "choice"));
  return {
    node,
    kind: isOneOf(INCLUDE_KINDS, kind) ? kind : "TEMPLATE",
    path: unquoteToken(path),
    shared: getChildTokens(node, "keyword")[1],
  };
}
