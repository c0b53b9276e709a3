/**
 * Compares two versions of a project or file in research terms.
 *
 * @module
 */

import type { Language } from "../base/i18n.ts";
import { dirname, resolve } from "../base/paths.ts";
import type { TransactionOptions } from "../vfs/transaction/run.ts";
import { recoverDirectories } from "../workspace/settled_targets.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { compareVersions } from "./compare.ts";
import type { DiffData } from "./data.ts";
import { type LoadOptions, loadSides } from "./load.ts";
import { buildVersion } from "./version.ts";

export type { DiffData, ExcerptChange, FieldChange, NamedChange } from "./data.ts";
export type { LoadOptions as DiffOptions };

export async function computeDiff(
  workspace: Workspace,
  paths: readonly [oldPath: string, newPath: string],
  options: LoadOptions & TransactionOptions & { readonly language?: Language },
): Promise<DiffData> {
  const directories = paths.flatMap((path) => [resolve(path), dirname(resolve(path))]);
  await recoverDirectories(workspace.fileSystem, directories, options);
  const { sides: [oldFiles, newFiles], isPartial, warnings } = loadSides(workspace, paths, options);
  return {
    isPartial,
    ...compareVersions(buildVersion(oldFiles), buildVersion(newFiles)),
    warnings: warnings.map((warning) => warning[options.language ?? "en"]),
  };
}
