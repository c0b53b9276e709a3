import { AGREEMENT_UNITS, DEFAULT_SEED } from "../../compiler/analysis/agreement/mod.ts";
import { createBlindCopy, measureAgreement } from "../../compiler/mod.ts";
import { splitFieldNames } from "../../compiler/model/mod.ts";
import { UsageError } from "../args/arguments.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { parseIntegerOption } from "../args/options.ts";
import { AGREEMENT_RENDERERS } from "../render/agreement.ts";
import { renderBlindCopySummary } from "../render/blind_copy.ts";
import { getStdoutRenderOptions } from "../render/render_options.ts";
import { logMessage } from "../terminal/log.ts";
import { printChunks } from "../terminal/terminal.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";
import { printResult, RETRIEVAL_OPTIONS, withCodeFrame } from "./retrieval.ts";

const REPORT_OPTIONS = ["by", "unit", "format", "bom"] as const;
const BLIND_COPY_OPTIONS = ["sample", "seed", "with-transcripts"] as const;

export default defineCommand({
  operands: "[PATH...]",
  arity: [0, Infinity],
  description: {
    en:
      "Compares coders: several projects or annotation files, or the values of a field in one project. Prints " +
      "percent agreement, Cohen's kappa and Krippendorff's alpha for codes, links and fields, and lists the " +
      "disagreements. With --blind-copy, writes the excerpts without their coding, for a second coder.",
    pt:
      "Compara codificadores: vários projetos ou arquivos de anotações, ou os valores de um campo em um projeto. " +
      "Mostra a concordância percentual, o kappa de Cohen e o alfa de Krippendorff de códigos, ligações e campos, e " +
      "lista as divergências. Com --blind-copy, grava os trechos sem a codificação, para um segundo codificador.",
  },
  options: {
    by: {
      value: "FIELD",
      description: {
        en: "The field that names the coder; for one project, the default is `coder`",
        pt: "O campo que indica o codificador; com um só projeto, o padrão é `coder`",
      },
    },
    unit: {
      choices: AGREEMENT_UNITS,
      description: {
        en: "What each decision is about; the default is excerpt",
        pt: "A que se refere cada decisão; o padrão é excerpt",
      },
    },
    where: {
      value: "EXPR",
      description: {
        en: "Take only the excerpts that match for some coder, as in `synesis query`",
        pt: "Usa só os trechos que atendem à expressão para algum codificador, como em `synesis query`",
      },
    },
    "blind-copy": {
      value: "DIR",
      description: {
        en: "Write a new project with the excerpts and the codebook, and no coding",
        pt: "Grava um novo projeto com os trechos e o livro de códigos, sem a codificação",
      },
    },
    sample: {
      value: "N",
      description: { en: "Copy N excerpts, drawn at random", pt: "Copia N trechos, sorteados" },
    },
    seed: {
      value: "S",
      description: {
        en: `The number that decides the draw; the default is ${DEFAULT_SEED}`,
        pt: `O número que determina o sorteio; o padrão é ${DEFAULT_SEED}`,
      },
    },
    "with-transcripts": {
      description: {
        en: "Put the whole text of each source into the blind copy",
        pt: "Inclui o texto inteiro de cada fonte na cópia cega",
      },
    },
    ...RETRIEVAL_OPTIONS,
  },
  examples: [
    "synesis agreement --blind-copy ../second --sample 50 --seed 7",
    "synesis agreement . ../second",
    "synesis agreement --by coder --unit character",
  ],
  async run({ operands, options, language }) {
    const {
      by,
      unit,
      where,
      force,
      format,
      "source-text": fieldList,
      sample,
      seed,
      "blind-copy": directory,
    } = options;
    const paths = options.project === undefined ? operands : [options.project, ...operands];
    const sourceText = fieldList === undefined ? undefined : splitFieldNames(fieldList);
    const sharedOptions = { ...createTransactionOptions(language), language, where, force, sourceText };
    const findGivenOption = (names: readonly (keyof typeof options)[]) =>
      names.find((name) => options[name] !== undefined && options[name] !== false);

    if (directory === undefined) {
      const option = findGivenOption(BLIND_COPY_OPTIONS);
      if (option) {
        throw new UsageError({
          en: `\`--${option}\` applies only to \`--blind-copy\``,
          pt: `\`--${option}\` só se aplica a \`--blind-copy\``,
        });
      }
      const report = await withCodeFrame(measureAgreement(paths, { ...sharedOptions, by, unit }));
      printResult(AGREEMENT_RENDERERS, report, options, language);
      for (const note of format === "csv" ? report.notes : []) logMessage("warning", note, language);
      return EXIT_STATUS.success;
    }

    const option = findGivenOption(REPORT_OPTIONS);
    if (option || paths.length > 1) {
      throw new UsageError({
        en: `\`--blind-copy\` takes ${option ? `no \`--${option}\`` : "one project"}`,
        pt: `\`--blind-copy\` ${option ? `não aceita \`--${option}\`` : "aceita um só projeto"}`,
      });
    }
    if (seed !== undefined && sample === undefined) {
      throw new UsageError({
        en: "`--seed` applies only to `--sample`",
        pt: "`--seed` só se aplica a `--sample`",
      });
    }
    const [path = "."] = paths;
    const selection = { sample: parseIntegerOption(sample), seed: parseIntegerOption(seed) ?? DEFAULT_SEED };
    const result = await withCodeFrame(
      createBlindCopy(path, directory, {
        ...sharedOptions,
        ...selection,
        withTranscripts: options["with-transcripts"],
      }),
    );
    printChunks(
      renderBlindCopySummary(result, { path, directory, ...selection }, getStdoutRenderOptions(language)),
    );
    return EXIT_STATUS.success;
  },
});
