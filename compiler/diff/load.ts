/**
 * Reads the two sides of a comparison: projects, files, or directories of files.
 *
 * `git difftool --dir-diff` passes directories that hold only the changed files, and so usually no template.
 *
 * @module
 */

import { compareByCodePoint } from "../base/collections.ts";
import { SynesisError } from "../base/errors.ts";
import type { LocalizedText } from "../base/i18n.ts";
import { MAX_INCLUDE_DEPTH, MAX_INCLUDE_ENTRIES } from "../base/limits.ts";
import { memoizeOnce } from "../base/memo.ts";
import {
  basename,
  dirname,
  getRelativePath,
  join,
  quoteDisplayPath,
  resolve,
  toDisplayPath,
} from "../base/paths.ts";
import { hasStructuralError } from "../merge/block_units.ts";
import type { Project } from "../model/project.ts";
import { Template } from "../model/template.ts";
import { parseBlocks } from "../syntax/block_tree.ts";
import { getFileKind, isProjectFile } from "../syntax/file_kinds.ts";
import { TextFile } from "../text/text_file.ts";
import { findAncestorProjects } from "../workspace/discovery.ts";
import { findFileTemplate, readProjectTemplate } from "../workspace/file_template.ts";
import { isIgnoredName } from "../workspace/includes.ts";
import { assertExists, findSingleProject } from "../workspace/targets.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { VersionFile } from "./version.ts";

export interface LoadOptions {
  /** The project whose template applies to files that belong to none. The default is the working directory's. */
  readonly project?: string;
  /** Compares what can be read, even if a file is unreadable or has a syntax error. */
  readonly force?: boolean;
}

export interface LoadedSides {
  readonly sides: readonly (readonly VersionFile[])[];
  readonly isPartial: boolean;
  readonly warnings: readonly LocalizedText[];
}

/** Git's name for the missing side of an added or deleted file. */
const NULL_PATH = /^(?:\/dev\/null|nul)$/i;

const getFallbackTemplate = memoizeOnce(() =>
  new Template(
    new TextFile(
      "",
      ["code TYPE CODE", "codes TYPE CODE", "chain TYPE CHAIN", "quote TYPE QUOTATION"]
        .map((declaration) => `FIELD ${declaration} SCOPE ITEM END FIELD\n`).join(""),
    ),
  )
);

export function loadSides(
  workspace: Workspace,
  operands: readonly string[],
  options: LoadOptions,
): LoadedSides {
  const paths = operands.map((operand) => NULL_PATH.test(operand) ? undefined : resolve(operand));
  for (const path of paths) if (path) assertExists(workspace.fileSystem, path);
  const projects = paths.map((path) => path === undefined ? path : findOperandProject(workspace, path));
  const unreadPaths: string[] = [];
  const areProjects = projects.every((project, index) =>
    project && (isProjectFile(paths[index]!) || findUnreadPaths(project).length === 0)
  );
  const sides = areProjects
    ? projects.map((project) => {
      unreadPaths.push(...findUnreadPaths(project!));
      return Array.from(project!.dataFiles.values(), ({ file, tree, role, template }) => (
        { name: getRelativePath(project!.root, file.path), tree, role, template }
      ));
    })
    : readFiles(workspace, paths, unreadPaths, options);

  const errorLocations = unreadPaths.map(toDisplayPath).concat(
    sides.flat().flatMap(({ tree }) => {
      const index = tree.nodes.findIndex(hasStructuralError);
      if (index < 0) return [];
      const { line } = tree.file.getPosition(tree.starts[index] + tree.nodes[index].errors[0].start);
      return `${toDisplayPath(tree.file.path)}:${line + 1}`;
    }),
  );
  const warnings: LocalizedText[] = [];
  if (errorLocations.length > 0) {
    const locations = errorLocations.slice(0, 5).map((location) => `\`${location}\``).join(", ");
    const warning = {
      en:
        `A file is missing, unreadable or has a syntax error, so the comparison is unreliable: ${locations}.`,
      pt:
        `Um arquivo falta, é ilegível ou tem erro de sintaxe, e a comparação não é confiável: ${locations}.`,
    };
    if (!options.force) {
      throw new SynesisError("unreliable-data", (formatOption) => ({
        en: `${warning.en} See \`synesis check\`, or add \`${formatOption("force")}\`.`,
        pt: `${warning.pt} Veja \`synesis check\` ou use \`${formatOption("force")}\`.`,
      }));
    }
    warnings.push(warning);
  }
  if (!areProjects && sides.flat().some(({ template }) => template === getFallbackTemplate())) {
    warnings.push({
      en: "No template was found for a file, so only its fields `code`, `codes` and `chain` count as coding.",
      pt:
        "Não há template para um arquivo, e só seus campos `code`, `codes` e `chain` contam como codificação.",
    });
  }
  return { sides, isPartial: !areProjects, warnings };
}

/** Returns the project at `path`, or the only one directly in that directory. */
function findOperandProject(workspace: Workspace, path: string): Project | undefined {
  if (isProjectFile(path)) return workspace.getProject(path);
  const [projects = []] = workspace.vfs.list(path)
    ? findAncestorProjects(join(path, "any"), workspace.vfs)
    : [];
  return projects.length === 1 && dirname(projects[0]) === path
    ? workspace.getProject(projects[0])
    : undefined;
}

/** Returns the project's files whose absence or syntax errors hide blocks or their meaning. */
function findUnreadPaths(
  { path, root, isUsable, manifest, template, readErrors, resolvedIncludes }: Project,
): string[] {
  if (!isUsable) return [manifest?.tree.errors.length === 0 && template.file.path || path];
  const missingPaths = resolvedIncludes.includes.filter((
    { include: { kind }, target, isEmpty, rejectedPaths },
  ) =>
    (kind === "ANNOTATIONS" || kind === "ONTOLOGY" || kind === "TEMPLATE") &&
    (rejectedPaths.length > 0 || (isEmpty && target !== "directory" && target !== "glob"))
  ).map(({ include }) => resolve(root, include.path.text));
  return missingPaths.concat(readErrors.map(({ file }) => file.path).filter(isBlockFile));
}

function isBlockFile(path: string): boolean {
  return getFileKind(path) === "ANNOTATIONS" || getFileKind(path) === "ONTOLOGY";
}

/** Reads the block files at or below each of `paths`, and adds those that are unreadable to `unreadPaths`. */
function readFiles(
  workspace: Workspace,
  paths: readonly (string | undefined)[],
  unreadPaths: string[],
  options: LoadOptions,
): VersionFile[][] {
  const { vfs, fileSystem } = workspace;
  const isDirectory = (path: string) => fileSystem.getInfo(path)!.isDirectory;
  const existingPaths = paths.filter((path) => path !== undefined);
  const areDirectories = existingPaths.every(isDirectory);
  if (
    !areDirectories &&
    !existingPaths.every((path) =>
      !isDirectory(path) && (isBlockFile(path) || getFileKind(path) === "REVIEW")
    )
  ) {
    const [oldName, newName] = paths.map((path) => path ? quoteDisplayPath(path) : "`/dev/null`");
    throw new SynesisError("invalid-argument", {
      en:
        `${oldName} and ${newName} cannot be compared. Name two projects, two folders, or two .syn or .syno files.`,
      pt:
        `Não é possível comparar ${oldName} e ${newName}. Indique dois projetos, duas pastas ou dois arquivos .syn ou .syno.`,
    });
  }
  const namedTemplate = options.project === undefined
    ? undefined
    : readProjectTemplate(findSingleProject(workspace, options.project), vfs);
  return paths.map((root) => {
    if (root === undefined) return [];
    return (areDirectories ? listBlockFiles(workspace, root) : [root]).flatMap((path): VersionFile[] => {
      const file = vfs.read(path);
      if (!(file instanceof TextFile)) {
        unreadPaths.push(path);
        return [];
      }
      const name = areDirectories ? getRelativePath(root, path) : basename(path);
      const counterparts = existingPaths.map((other) => areDirectories ? join(other, name) : other);
      const findTemplate = (...candidates: string[]) =>
        candidates.values().map((candidate) => findFileTemplate(candidate, vfs)).find(Boolean);
      const template = namedTemplate ??
        findTemplate(
          path,
          ...counterparts,
          ...counterparts.map((other) => vfs.getRealPath(other)),
          resolve(name),
        );
      return [{ name, tree: parseBlocks(file), role: "both", template: template ?? getFallbackTemplate() }];
    });
  });
}

function listBlockFiles({ fileSystem }: Workspace, root: string): string[] {
  const paths: string[] = [];
  const queue = [{ directory: root, depth: 0 }];
  let entryCount = 0;
  for (const { directory, depth } of queue) {
    const entries = fileSystem.listDirectory(directory);
    if (!entries || (entryCount += entries.length) > MAX_INCLUDE_ENTRIES || depth > MAX_INCLUDE_DEPTH) {
      throw new SynesisError("limit-exceeded", {
        en: `${
          quoteDisplayPath(directory)
        } cannot be read, or holds too many files. Name a project's .synp file.`,
        pt: `${
          quoteDisplayPath(directory)
        } não pode ser lida, ou tem arquivos demais. Indique o .synp de um projeto.`,
      });
    }
    for (const { name, isDirectory, isLink } of entries) {
      if (isIgnoredName(name)) continue;
      if (isDirectory && !isLink) queue.push({ directory: join(directory, name), depth: depth + 1 });
      else if (!isDirectory && isBlockFile(name)) paths.push(join(directory, name));
    }
  }
  return paths.sort(compareByCodePoint);
}
