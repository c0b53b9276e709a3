/**
 * Merges several codes into one. Their uses and children move to the target, and their blocks become a
 * comment in the target's block, so that no definition is lost.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { type LocalizedText, quoteText } from "../base/i18n.ts";
import type { Block } from "../model/block.ts";
import { getAliasTargets } from "../model/concept_graph.ts";
import type { Project } from "../model/project.ts";
import type { NameId } from "../model/symbol_index.ts";
import { toCodeKey } from "../syntax/names.ts";
import type { TextEdit } from "../text/text_edit.ts";
import type { FileSystem } from "../vfs/file_system.ts";
import { deduplicateByFile, findAffectedProjects, getFileIdentity } from "./affected_projects.ts";
import { lookupSymbols } from "./lookup.ts";
import { insertBlocksAsComment, removeBlocks } from "./merge_blocks.ts";
import { rewriteMergedReferences } from "./merge_lists.ts";
import { validateMergeAcyclic } from "./merge_parents.ts";
import type { MergePlan } from "./merge_plan.ts";
import { findRenameLocations } from "./rename_locations.ts";
import { throwIfError, validateBlockSyntax, validateReferencesComplete } from "./rename_preconditions.ts";
import { validateNameSyntax, validateNotRelation } from "./validate_name.ts";

const toCodeId = (key: string): NameId => ({ kind: "code", key });

/**
 * `projects` are the candidate projects, the requesting one first. A `target` without a block reuses the
 * block of the first merged concept. It may be a new name if there are several `codes`.
 */
export function mergeCodes(
  projects: readonly Project[],
  codes: readonly string[],
  target: string,
): TextEdit[] {
  const { fileSystem } = projects[0];
  const key = toCodeKey(target);
  const mergedKeys = new Set(codes.map(toCodeKey).filter((other) => other !== key));
  const affectedProjects = [
    ...findAffectedProjects(
      projects,
      (project) => [...mergedKeys].flatMap((key) => findRenameLocations(project, toCodeId(key))),
    )
      .keys(),
  ];
  throwIfError(
    [...mergedKeys].map((key) => validateReferencesComplete(affectedProjects, toCodeId(key))).find(Boolean),
  );
  assertCodesExist(projects[0], codes, target);

  const blocks = Map.groupBy(
    deduplicateByFile(
      fileSystem,
      affectedProjects.map(({ codebook }) => codebook.blocks.filter((block) => mergedKeys.has(block.key))),
    ),
    (block) => block.key,
  );
  const mergedBlocks = [...mergedKeys].flatMap((oldKey) => blocks.get(oldKey) ?? []);
  const targetBlock = affectedProjects.map(({ codebook }) => codebook.concepts.get(key)).find(Boolean);
  const destination = selectDestinationBlock(targetBlock, mergedBlocks, mergedKeys);
  const removedBlocks = [...targetBlock ? [targetBlock] : [], ...mergedBlocks].filter((block) =>
    !isSameBlock(fileSystem, block, destination)
  );
  const name = targetBlock?.name ?? target.trim();

  throwIfError(validateNameSyntax("code", name));
  throwIfError(validateBlockSyntax(projects[0], destination ? [destination, ...removedBlocks] : []));
  const plan: MergePlan = { mergedKeys, key, name, destinationKey: destination?.key ?? key };
  const isRetained = (block: Block) => !removedBlocks.some((other) => isSameBlock(fileSystem, block, other));
  const editsByProject = affectedProjects.map((project) => {
    const retainedBlocks = [...project.dataFiles.values()].flatMap((data) => data.blocks).filter(isRetained);
    throwIfError([...mergedKeys].map((oldKey) => validateNotRelation(project, oldKey, name)).find(Boolean));
    throwIfError(
      validateDestinationIncluded(project, mergedKeys, destination) ??
        validateMergeAcyclic(project, retainedBlocks, plan),
    );
    return retainedBlocks.flatMap((block) => rewriteMergedReferences(project, block, plan));
  });
  const edits = deduplicateByFile(fileSystem, editsByProject).concat(removeBlocks(removedBlocks));
  if (destination && removedBlocks.length > 0) edits.push(insertBlocksAsComment(removedBlocks, destination));
  return edits;
}

function isSameBlock(fileSystem: FileSystem, a: Block, b: Block | undefined): boolean {
  return a.offset === b?.offset &&
    getFileIdentity(a.file, fileSystem) === getFileIdentity(b.file, fileSystem);
}

/**
 * Selects the block that will define the target. An alias has no definition, so its concept's block is used.
 */
function selectDestinationBlock(
  targetBlock: Block | undefined,
  mergedBlocks: Block[],
  mergedKeys: ReadonlySet<string>,
): Block | undefined {
  const [aliasTarget] = targetBlock ? getAliasTargets(targetBlock) : [];
  if (targetBlock && !aliasTarget) return targetBlock;
  if (targetBlock && !mergedKeys.has(aliasTarget.key)) {
    throw new SynesisError("refactoring-rejected", {
      en: `${quoteText(targetBlock.name)} is an alias of ${
        quoteText(aliasTarget.text)
      }. Merge into that concept instead.`,
      pt: `${quoteText(targetBlock.name)} é um apelido de ${
        quoteText(aliasTarget.text)
      }. Funda nesse conceito.`,
    });
  }
  return mergedBlocks.find((block) => getAliasTargets(block).length === 0) ?? mergedBlocks[0] ?? targetBlock;
}

/** With a single code, `target` must exist: an unknown one is more likely a typo than an intended rename. */
function assertCodesExist(project: Project, codes: readonly string[], target: string): void {
  const others = codes.filter((code) => toCodeKey(code) !== toCodeKey(target));
  if (others.length === 0) {
    throw new SynesisError("refactoring-rejected", {
      en: `Name at least one code other than ${quoteText(target)}.`,
      pt: `Indique ao menos um código além de ${quoteText(target)}.`,
    });
  }
  for (const code of others.length === 1 ? [...others, target] : codes) {
    lookupSymbols(project, code, ["code"]);
  }
}

/** Returns an error if `project` defines a merged concept but does not include the file of `destination`. */
function validateDestinationIncluded(
  project: Project,
  mergedKeys: ReadonlySet<string>,
  destination?: Block,
): LocalizedText | undefined {
  const { blocks, files } = project.codebook;
  const mergedBlock = blocks.find(({ key }) => mergedKeys.has(key));
  if (
    !mergedBlock || !destination ||
    files.some(({ file }) =>
      getFileIdentity(file, project.fileSystem) === getFileIdentity(destination.file, project.fileSystem)
    )
  ) {
    return undefined;
  }
  const [name, concept] = [quoteText(project.manifest!.name), quoteText(mergedBlock.name)];
  return {
    en:
      `The project ${name} has ${concept} too, but not the file that defines ${
        quoteText(destination.name)
      }. ` +
      "Move that concept to the ontology that they share first.",
    pt:
      `O projeto ${name} também tem ${concept}, mas não o arquivo que define ${
        quoteText(destination.name)
      }. ` +
      "Mova antes esse conceito para a ontologia compartilhada.",
  };
}
