import { computeStatistics } from "../../compiler/analysis/mod.ts";
import { getFileStem, quoteDisplayPath, resolve, SynesisError } from "../../compiler/base/mod.ts";
import { getInputKind, type RandomAccessFile } from "../../compiler/formats/mod.ts";
import {
  importRefiProject,
  parseOffsetsOption,
  validateEncoding,
} from "../../compiler/formats/refi_qda/mod.ts";
import { DISK } from "../../compiler/vfs/mod.ts";
import { assertAccessible } from "../../compiler/workspace/mod.ts";
import { createFiles } from "../../compiler/vfs/transaction/mod.ts";
import { recoverDirectories } from "../../compiler/workspace/mod.ts";
import { UsageError } from "../args/arguments.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { ENCODING_OPTION } from "../args/options.ts";
import { printErrorLine, printLine, replaceControlCharacters } from "../terminal/terminal.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";

export default defineCommand({
  operands: "FILE DIR",
  arity: [1, 2],
  description: {
    en:
      "Makes a new project in DIR from a REFI-QDA project (.qdpx) or codebook (.qdc). Never overwrites a file.",
    pt: "Cria em DIR um projeto novo a partir de um projeto (.qdpx) ou livro de códigos (.qdc) REFI-QDA. " +
      "Nunca sobrescreve um arquivo.",
  },
  options: {
    offsets: {
      value: "LIST",
      description: {
        en: "What positions count: codepoints or utf16, crlf1 or crlf2, bom or nobom, joined by commas. " +
          "What is not stated is detected",
        pt: "O que as posições contam: codepoints ou utf16, crlf1 ou crlf2, bom ou nobom, com vírgulas. " +
          "O que não for informado é deduzido",
      },
    },
    ...ENCODING_OPTION,
  },
  examples: ["synesis import flood.qdpx flood", "synesis import codebook.qdc new-study"],

  async run({ operands: [path, target], options: { offsets, encoding }, language }) {
    assertNotAddable(path);
    if (target === undefined) {
      throw new UsageError({
        en: "Name the directory of the new project: `synesis import FILE DIR`",
        pt: "Indique o diretório do projeto novo: `synesis import FILE DIR`",
      });
    }
    const transactionOptions = createTransactionOptions(language);
    const directory = resolve(target);
    await recoverDirectories(DISK, [directory], transactionOptions);
    assertEmptyDirectory(directory);
    const { files, snapshot, notes } = await importRefiProject({
      input: openInput(resolve(path)),
      outputDirectory: directory,
      name: getFileStem(path),
      language,
      offsets: offsets === undefined ? undefined : parseOffsetsOption(offsets),
      encoding: encoding === undefined ? undefined : validateEncoding(encoding),
    });
    assertEmptyDirectory(directory);
    await createFiles(DISK, directory, files, transactionOptions);

    const { sources, items, codes } = computeStatistics([snapshot.project]);
    printLine(replaceControlCharacters(
      {
        en: `Imported into ${target}. Sources: ${sources}, items: ${items}, codes: ${codes}`,
        pt: `Importado em ${target}. Fontes: ${sources}, itens: ${items}, códigos: ${codes}`,
      }[language],
    ));
    for (const message of notes) printErrorLine(message[language]);
    return EXIT_STATUS.success;
  },
});

function assertNotAddable(path: string): void {
  if (!getInputKind(path)) return;
  throw new SynesisError("invalid-file", {
    en: `${
      quoteDisplayPath(path)
    } is not a REFI-QDA file. Use \`synesis add\` for transcripts, tables and references`,
    pt: `${
      quoteDisplayPath(path)
    } não é um arquivo REFI-QDA. Use \`synesis add\` para transcrições, tabelas e referências`,
  });
}

/** Ignores hidden entries such as `.git`, since an import writes none. */
function assertEmptyDirectory(directory: string): void {
  if (!DISK.getInfo(directory) || DISK.listDirectory(directory)?.every(({ name }) => name.startsWith("."))) {
    return;
  }
  throw new SynesisError("invalid-argument", {
    en: `${
      quoteDisplayPath(directory)
    } exists and is not an empty folder. An import never overwrites; name a new folder`,
    pt: `${
      quoteDisplayPath(directory)
    } já existe e não é uma pasta vazia. A importação nunca sobrescreve; indique uma pasta nova`,
  });
}

function openInput(path: string): RandomAccessFile {
  const info = DISK.getInfo(path);
  if (!info?.isFile) {
    assertAccessible(DISK, path);
    throw new SynesisError("invalid-argument", {
      en: `There is no file ${quoteDisplayPath(path)}`,
      pt: `Não existe o arquivo ${quoteDisplayPath(path)}`,
    });
  }
  return {
    size: info.size,
    read(offset, length) {
      const bytes = new Uint8Array(length);
      return Promise.resolve(bytes.subarray(0, DISK.readInto(path, bytes, offset)));
    },
  };
}
