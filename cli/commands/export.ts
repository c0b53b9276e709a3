import { resolve } from "../../compiler/base/mod.ts";
import { DISK } from "../../compiler/vfs/mod.ts";
import { findProjectsInDirectory, resolveProjects, Workspace } from "../../compiler/workspace/mod.ts";
import { UsageError } from "../args/arguments.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { parseIntegerOption } from "../args/options.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";
import {
  CHECK_OPTIONS,
  checkProjects,
  DATA_OPTIONS,
  exportToTargets,
  findUnlinkableFormats,
  getExportTargets,
  validateFormatOptions,
} from "./export_targets.ts";

export default defineCommand({
  operands: "[PROJECT...] [BLOCK]",
  arity: [0, Infinity],
  description: {
    en: "Checks a project and writes it in the formats that you name. Several projects are linked. " +
      "With no format, runs the project's EXPORT blocks, or those that BLOCK selects by name or format.",
    pt: "Verifica um projeto e o grava nos formatos indicados. Vários projetos são ligados. " +
      "Sem formato, executa os blocos EXPORT do projeto, ou os que BLOCK selecionar por nome ou formato.",
  },
  options: {
    ...DATA_OPTIONS,
    html: {
      value: "FILE",
      description: { en: "A report to open in a browser", pt: "Um relatório para abrir no navegador" },
    },
    "include-field": {
      value: "NAME",
      repeatable: true,
      description: {
        en: "Add a source field, such as author or title, to the --html report; can be repeated. " +
          "By default it holds only ENUMERATED, ORDERED and SCALE source fields and the year",
        pt:
          "Acrescenta um campo das fontes, como author ou title, ao relatório de --html; pode ser repetida. " +
          "Por padrão, ele só traz os campos ENUMERATED, ORDERED e SCALE das fontes e o ano",
      },
    },
    graph: {
      value: "FILE",
      description: {
        en: "The network of concepts; the name ends in .svg, .dot, .gv, .graphml, .mmd or .mermaid",
        pt: "A rede de conceitos; o nome termina em .svg, .dot, .gv, .graphml, .mmd ou .mermaid",
      },
    },
    where: {
      value: "EXPR",
      description: {
        en: "Draw in --graph only the links of the excerpts that match, as in `synesis query`",
        pt: "Põe em --graph só as ligações dos trechos que atendem à expressão, como em `synesis query`",
      },
    },
    "min-sources": {
      value: "N",
      description: {
        en: "Draw in --graph only the links that at least N sources state",
        pt: "Põe em --graph só as ligações afirmadas por pelo menos N fontes",
      },
    },
    qdpx: {
      value: "FILE",
      description: {
        en: "A REFI-QDA project, for NVivo, MAXQDA, ATLAS.ti or QualCoder",
        pt: "Um projeto REFI-QDA, para NVivo, MAXQDA, ATLAS.ti ou QualCoder",
      },
    },
    qdc: { value: "FILE", description: { en: "A REFI-QDA codebook", pt: "Um livro de códigos REFI-QDA" } },
    "with-transcripts": {
      description: {
        en: "Put the whole source texts into the --html report or the --qdpx file",
        pt: "Inclui os textos inteiros das fontes no relatório de --html ou no arquivo de --qdpx",
      },
    },
    offsets: {
      choices: ["codepoints", "utf16"],
      description: {
        en: "What positions in the --qdpx file count; NVivo counts utf16",
        pt: "O que as posições no arquivo de --qdpx contam; o NVivo conta utf16",
      },
    },
    publish: {
      description: {
        en: "Add the concepts of each SKOS block to its REGISTRY",
        pt: "Acrescenta os conceitos de cada bloco SKOS ao seu REGISTRY",
      },
    },
    ...CHECK_OPTIONS,
  },
  examples: [
    "synesis export --xls study.xlsx",
    "synesis export study.synp --json study.json --csv tables",
    "synesis export people.synp papers.synp --xls linked.xlsx",
    "synesis export --graph map.svg --where Barriers --min-sources 2",
    "synesis export study.synp skos",
  ],

  async run({ operands, options, language }) {
    const { publish, offsets, bom, "include-field": includeFields, "with-transcripts": withTranscripts } =
      options;
    const targets = getExportTargets(options);
    validateFormatOptions(options, targets);
    if (publish && targets.size > 0) {
      throw new UsageError({
        en: "`--publish` applies only to EXPORT blocks, which do not run when a format is named",
        pt: "`--publish` só se aplica a blocos EXPORT, que não são executados quando se indica um formato",
      });
    }

    const workspace = new Workspace();
    const selector = targets.size === 0 ? findBlockSelector(operands) : undefined;
    const projectOperands = selector === undefined ? operands : operands.slice(0, -1);
    const paths = await resolveProjects(workspace, projectOperands, createTransactionOptions(language));

    if (targets.size === 0) {
      const { runExportBlocks } = await import("./export_blocks.ts");
      let status: number = EXIT_STATUS.success;
      for (const projectPath of paths) {
        const runOptions = { workspace, projectPath, selector, checkOptions: options, publish, language };
        status = Math.max(status, await runExportBlocks(runOptions));
      }
      return status;
    }

    const [unlinkableFormat] = paths.length > 1 ? findUnlinkableFormats(targets) : [];
    if (unlinkableFormat) {
      throw new UsageError({
        en: `\`--${unlinkableFormat}\` takes one project at a time`,
        pt: `\`--${unlinkableFormat}\` aceita um projeto por vez`,
      });
    }
    const checkResult = checkProjects(workspace, paths, options, language);
    return await exportToTargets(checkResult, targets, options, {
      language,
      withTranscripts,
      offsets,
      includeFields,
      bom,
      where: options.where,
      minSources: parseIntegerOption(options["min-sources"]),
    }).catch(async (error) => {
      throw options.where === undefined ? error : (await import("./retrieval.ts")).addCodeFrame(error);
    });
  },
});

/** Returns the last operand, unless it has path syntax or names a directory that contains a project. */
function findBlockSelector(operands: readonly string[]): string | undefined {
  const lastOperand = operands.at(-1);
  if (lastOperand === undefined || /[./\\]/.test(lastOperand)) return undefined;
  return DISK.getInfo(lastOperand)?.isDirectory &&
      findProjectsInDirectory(DISK, resolve(lastOperand)).projects.length > 0
    ? undefined
    : lastOperand;
}
