/**
 * Registers the merge driver and the diff tool in a Git repository, by editing its files.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { dirname, getAncestorDirectories, join, quoteDisplayPath, resolve } from "../base/paths.ts";
import { FILE_KINDS } from "../syntax/file_kinds.ts";
import type { FileSystem } from "../vfs/file_system.ts";
import { type FileWrite, runTransaction, type TransactionOptions } from "../vfs/transaction/run.ts";
import { Vfs } from "../vfs/vfs.ts";
import { findAncestorProjects, findProjectsInDirectory } from "../workspace/discovery.ts";

const ATTRIBUTE_LINES = [FILE_KINDS.ANNOTATIONS, FILE_KINDS.ONTOLOGY, FILE_KINDS.BIBLIOGRAPHY].map((
  { extension },
) => `*${extension} merge=synesis`);

/**
 * Git runs each command in `sh`. It quotes `%P` itself, and the other placeholders are its own temporary names. If
 * `synesis` is not on the PATH, as in some desktop clients, Git would report a conflict in a file that has no markers
 * and lacks their changes, so the command then falls back to Git's line merge.
 */
const CONFIG_SECTIONS = [
  {
    name: "merge",
    key: "driver",
    command: "if command -v synesis >/dev/null; then synesis merge-driver --marker-size %L -- %O %A %B %P; " +
      "else git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B; fi",
  },
  { name: "difftool", key: "cmd", command: 'synesis diff -- "$LOCAL" "$REMOTE"' },
];

export interface GitSetupFile {
  readonly path: string;
  readonly status: "created" | "updated" | "kept";
}

/**
 * Returns the directory of the project that contains `directory`, or `directory` if it has a project in or below it.
 * Returns undefined if there is no project. Throws outside a repository.
 */
export function findGitSetupDirectory(fileSystem: FileSystem, directory: string): string | undefined {
  findGitConfig(fileSystem, directory);
  const { projects, isComplete } = findProjectsInDirectory(fileSystem, directory);
  if (projects.length > 0 || !isComplete) return directory;
  // A directory that is missing or empty is meant for a new project, even inside another.
  if (!fileSystem.listDirectory(directory)?.length) return undefined;
  const [[project] = []] = findAncestorProjects(join(directory, ".gitattributes"), new Vfs(fileSystem));
  return project && dirname(project);
}

/** Returns the config file of the repository that contains `directory`, which need not exist. Throws without one. */
function findGitConfig(fileSystem: FileSystem, directory: string): string {
  const readPath = (path: string, pattern: RegExp) => {
    const target = pattern.exec(readText(fileSystem, path) ?? "")?.[1];
    return target && resolve(fileSystem.getRealPath(dirname(path)), target);
  };
  const markerPath = getAncestorDirectories(join(fileSystem.getRealPath(directory), ".git"))
    .map((ancestor) => join(ancestor, ".git")).find((path) => fileSystem.getInfo(path));
  // In a linked worktree or a submodule, `.git` is a file. Worktrees share the config of their common directory.
  const gitDirectory = markerPath && (readPath(markerPath, /^gitdir: (.+)/) ?? markerPath);
  if (gitDirectory && fileSystem.getInfo(join(gitDirectory, "HEAD"))) {
    const configPath = join(readPath(join(gitDirectory, "commondir"), /^(.+)/) ?? gitDirectory, "config");
    if (fileSystem.getInfo(configPath)?.isFile) return configPath;
  }
  const name = quoteDisplayPath(directory);
  throw new SynesisError("invalid-argument", {
    en: `${name} is not in a Git repository, so nothing was written. Run \`git init\` there first.`,
    pt: `${name} não está em um repositório Git, e nada foi gravado. Execute \`git init\` lá antes.`,
  });
}

/** Adds the missing lines to `.gitattributes` in `directory` and to the repository's config, in one transaction. */
export async function setUpGit(
  fileSystem: FileSystem,
  directory: string,
  options: TransactionOptions,
): Promise<GitSetupFile[]> {
  const configPath = findGitConfig(fileSystem, directory);
  const attributesPath = join(directory, ".gitattributes");
  const attributesInfo = fileSystem.getLinkInfo(attributesPath);
  if (attributesInfo && !attributesInfo.isFile) {
    throw new SynesisError("write-rejected", {
      en: `${quoteDisplayPath(attributesPath)} is not a regular file, so Git does not read it.`,
      pt: `${quoteDisplayPath(attributesPath)} não é um arquivo comum, e por isso o Git não o lê.`,
    });
  }
  const files: GitSetupFile[] = [];
  const planAppend = (path: string, findMissingLines: (text: string) => string[]): FileWrite[] => {
    const text = readText(fileSystem, path);
    const lines = findMissingLines(text ?? "");
    files.push({ path, status: lines.length === 0 ? "kept" : text === undefined ? "created" : "updated" });
    if (lines.length === 0) return [];
    const eol = text?.includes("\r\n") ? "\r\n" : "\n";
    const suffix = (text && !text.endsWith("\n") ? eol : "") + lines.join(eol) + eol;
    // Bytes, since the existing content may be in any encoding.
    const content = Uint8Array.from([
      ...text ? fileSystem.readBytes(path) : [],
      ...new TextEncoder().encode(suffix),
    ]);
    return [{ kind: "write", path, content, expectedText: text ?? null }];
  };
  await runTransaction(fileSystem, [directory, dirname(configPath)], () => [
    ...planAppend(attributesPath, findMissingAttributes),
    ...planAppend(configPath, findMissingConfig),
  ], options);
  return files;
}

function findMissingAttributes(text: string): string[] {
  const rules = text.split("\n").map((line) => line.trim().split(/\s+/));
  return ATTRIBUTE_LINES.filter((line) => {
    const [pattern, attribute] = line.split(" ");
    // The last line that sets or unsets the attribute applies.
    const states = rules.filter(([rulePattern]) => rulePattern === pattern).flat();
    return states.findLast((state) => /^(?:[-!]?merge(?:=|$)|binary$)/.test(state)) !== attribute;
  });
}

/** A command that the user has set is kept. */
function findMissingConfig(text: string): string[] {
  const sections = text.split(/^[ \t]*(?=\[)/m);
  return CONFIG_SECTIONS.flatMap(({ name, key, command }) => {
    const pattern = new RegExp(
      `^\\[${name}(?:[ \\t]+"synesis"|\\.synesis)\\](?:[^]*\\n)?[ \\t]*${key}[ \\t]*=`,
      "i",
    );
    if (sections.some((section) => pattern.test(section))) return [];
    return [`[${name} "synesis"]`, `\t${key} = "${command.replaceAll('"', '\\"')}"`];
  });
}

function readText(fileSystem: FileSystem, path: string): string | undefined {
  return fileSystem.getInfo(path)?.isFile ? new TextDecoder().decode(fileSystem.readBytes(path)) : undefined;
}
