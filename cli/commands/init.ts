import {
  join,
  type Language,
  quoteText,
  resolve,
  SynesisError,
  toDisplayPath,
} from "../../compiler/base/mod.ts";
import { getTranscriptPath, TRANSCRIPT_DIRECTORY } from "../../compiler/model/mod.ts";
import { isProjectFile, toCaselessKey } from "../../compiler/syntax/mod.ts";
import { DISK } from "../../compiler/vfs/mod.ts";
import { createFiles } from "../../compiler/vfs/transaction/mod.ts";
import { recoverDirectories, Workspace } from "../../compiler/workspace/mod.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { STARTER_FILES, STARTER_TRANSCRIPTS } from "../templates/files.ts";
import { printLine, replaceControlCharacters } from "../terminal/terminal.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";

const MESSAGES = {
  created: { en: "created", pt: "criado " },
  kept: { en: "kept   ", pt: "mantido" },
  updated: { en: "updated", pt: "editado" },
  gitReady: {
    en:
      "Git now merges by block here. Commit `.gitattributes`. Each colleague runs `synesis init --git` once.",
    pt:
      "Agora o Git mescla por bloco aqui. Faça commit de `.gitattributes`. Cada colega executa `synesis init --git` uma vez.",
  },
  next: {
    en:
      "Each file explains itself in comments. Read them from the top, then run `synesis check` in that folder.",
    pt: "Cada arquivo se explica em comentários. Leia-os nessa ordem e execute `synesis check` nessa pasta.",
  },
  nothingToAdd: {
    en:
      "This folder already holds a project, so nothing was written. For a new one, run `synesis init FOLDER`.",
    pt:
      "Esta pasta já contém um projeto, e nada foi gravado. Para criar outro, execute `synesis init PASTA`.",
  },
};

export default defineCommand({
  operands: "[DIR]",
  arity: [0, 1],
  description: {
    en: "Starts a small project that teaches the language. Never overwrites a file.",
    pt: "Cria um pequeno projeto que ensina a linguagem. Nunca sobrescreve um arquivo.",
  },
  options: {
    git: {
      description: {
        en: "Make Git merge and compare by block. In an existing project, change nothing else",
        pt: "Faz o Git mesclar e comparar por bloco. Em um projeto existente, não muda mais nada",
      },
    },
  },
  examples: ["synesis init my-study", "synesis init meu-estudo --lang pt", "synesis init --git"],
  async run({ operands: [directoryOperand = "."], options, language }) {
    const transactionOptions = createTransactionOptions(language);
    const directory = resolve(directoryOperand);
    await recoverDirectories(DISK, [directory], transactionOptions);
    const existingNames = listEntryNames(directory, directoryOperand);
    if (!options.git) {
      await createStarterFiles(directoryOperand, existingNames, language);
      return EXIT_STATUS.success;
    }

    const { findGitSetupDirectory, setUpGit } = await import("../../compiler/git/mod.ts");
    const projectDirectory = findGitSetupDirectory(DISK, directory);
    if (projectDirectory === undefined) await createStarterFiles(directoryOperand, existingNames, language);
    if (projectDirectory === undefined) printLine("");
    for (const { path, status } of await setUpGit(DISK, projectDirectory ?? directory, transactionOptions)) {
      printFileStatus(status, toDisplayPath(path), language);
    }
    printLine(`\n${MESSAGES.gitReady[language]}`);
    return EXIT_STATUS.success;
  },
});

async function createStarterFiles(
  directoryOperand: string,
  existingNames: string[],
  language: Language,
): Promise<void> {
  const directory = resolve(directoryOperand);
  const existingKeys = new Set(existingNames.map(toCaselessKey));
  const requiredNames = selectStarterFiles(existingNames.map((name) => join(directory, name)));
  const missingNames = requiredNames.filter((name) => !existingKeys.has(name));
  if (missingNames.length === 0) {
    printLine(MESSAGES.nothingToAdd[language]);
    return;
  }

  const files = new Map(missingNames.map((name) => [name, STARTER_FILES[name][language]]));
  // The invented transcripts accompany the starter annotations, and are never added to the user's own.
  if (files.has("annotations.syn") && !existingKeys.has(TRANSCRIPT_DIRECTORY)) {
    for (const [key, text] of Object.entries(STARTER_TRANSCRIPTS[language])) {
      files.set(getTranscriptPath(key), text);
    }
  }
  await createFiles(
    DISK,
    directory,
    [...files].map(([name, text]) => [join(directory, name), text]),
    createTransactionOptions(language),
  );
  for (const name of new Set([...requiredNames, ...files.keys()])) {
    printFileStatus(files.has(name) ? "created" : "kept", join(directoryOperand, name), language);
  }
  printLine(`\n${MESSAGES.next[language]}`);
}

function printFileStatus(status: "created" | "updated" | "kept", path: string, language: Language): void {
  printLine(replaceControlCharacters(`${MESSAGES[status][language]} ${path}`));
}

function listEntryNames(directory: string, directoryOperand: string): string[] {
  const entries = DISK.getInfo(directory) ? DISK.listDirectory(directory) : [];
  if (entries) return entries.map(({ name }) => name);
  throw new SynesisError("invalid-argument", {
    en: `${quoteText(directoryOperand)} is not a folder that can be opened. Choose another name.`,
    pt: `${quoteText(directoryOperand)} não é uma pasta que possa ser aberta. Escolha outro nome.`,
  });
}

/** An existing project gets only the starter files that it includes, since any other would be an error. */
function selectStarterFiles(paths: string[]): string[] {
  const projects = paths.filter(isProjectFile);
  if (projects.length === 0) return Object.keys(STARTER_FILES);
  const workspace = new Workspace();
  const includedNames = projects.flatMap((path) => {
    const { manifest } = workspace.getProject(path);
    return [manifest?.template, ...manifest?.includes ?? []].map((include) => include?.path.text);
  });
  return Object.keys(STARTER_FILES).filter((name) => includedNames.includes(name));
}
