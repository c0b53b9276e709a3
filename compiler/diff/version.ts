/**
 * The blocks of one side of a comparison.
 *
 * @module
 */

import { BlockUnit } from "../merge/block_units.ts";
import { type FileRole, isKindInRole } from "../model/data_file.ts";
import type { Template } from "../model/template.ts";
import type { BlockTree } from "../syntax/block_tree.ts";
import type { Scope } from "../syntax/keywords.ts";
import type { BlockPosition } from "./data.ts";

export interface VersionFile {
  /** The path to show. */
  readonly name: string;
  readonly tree: BlockTree;
  readonly role: FileRole;
  readonly template: Template;
}

export class LocatedUnit extends BlockUnit {
  constructor(private readonly file: VersionFile, private readonly nodeIndex: number, index: number) {
    const node = file.tree.nodes[nodeIndex] as BlockUnit["node"];
    super(node, file.template, node.text, index, undefined);
  }

  get position(): BlockPosition {
    const { name, tree: { file, starts } } = this.file;
    return { file: name, line: file.getPosition(starts[this.nodeIndex] + this.node.header.start).line + 1 };
  }
}

export type Version = Record<Scope, LocatedUnit[]>;

export function buildVersion(files: readonly VersionFile[]): Version {
  const version: Version = { SOURCE: [], ITEM: [], ONTOLOGY: [] };
  for (const file of files) {
    file.tree.nodes.forEach(({ kind }, nodeIndex) => {
      if (kind === "filler" || !isKindInRole(file.role, kind)) return;
      version[kind].push(new LocatedUnit(file, nodeIndex, version[kind].length));
    });
  }
  return version;
}
