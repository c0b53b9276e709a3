import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import type { Value } from "../model/resolved_block.ts";

/** The parameters of one merge. */
export interface MergePlan {
  /** The keys of the codes that the target replaces. */
  readonly mergedKeys: ReadonlySet<string>;
  /** The target's code key and name. */
  readonly key: string;
  readonly name: string;
  /** The key of the block that will define the target: the target's or a merged concept's. */
  readonly destinationKey: string;
}

export function mapsToTarget({ mergedKeys, key }: MergePlan, code: string): boolean {
  return code === key || mergedKeys.has(code);
}

export function isBundleMember({ template }: Project, { kind }: Block, { name }: Value): boolean {
  return template.requirements[kind].bundles.some(({ members }) => members.includes(name));
}
