/**
 * The options, loading and output that `query`, `search`, `table` and `agreement` share.
 *
 * @module
 */

import { QueryError } from "../../compiler/analysis/mod.ts";
import { type Language, SynesisError } from "../../compiler/base/mod.ts";
import { prependBom } from "../../compiler/formats/csv/mod.ts";
import { type OmissionCounts, openProject, type SynesisProject } from "../../compiler/mod.ts";
import { splitFieldNames } from "../../compiler/model/mod.ts";
import { TextFile } from "../../compiler/text/mod.ts";
import { assertCountsReliable } from "../../compiler/workspace/mod.ts";
import { UsageError } from "../args/arguments.ts";
import type { Options } from "../args/command.ts";
import { BOM_OPTION, PROJECT_OPTION } from "../args/options.ts";
import { buildCodeFrame } from "../render/code_frame.ts";
import { formatQuantity } from "../render/number_format.ts";
import { getStdoutRenderOptions, type Renderers, RESULT_FORMATS } from "../render/render_options.ts";
import { logMessage } from "../terminal/log.ts";
import { getOutputWidth, printChunks } from "../terminal/terminal.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";

export const RETRIEVAL_OPTIONS = {
  format: {
    choices: RESULT_FORMATS,
    description: {
      en: "How to print the result; the default is text",
      pt: "Como mostrar o resultado; o padrão é text",
    },
  },
  ...BOM_OPTION,
  force: {
    description: {
      en: "Answer even if data is unread, duplicated or ambiguous",
      pt: "Responde mesmo com dados não lidos, duplicados ou ambíguos",
    },
  },
  "source-text": {
    value: "NAME,...",
    description: {
      en: "Take these fields, such as abstract, as the text of a source without a transcript",
      pt: "Usa estes campos, como abstract, como texto da fonte que não tem transcrição",
    },
  },
  ...PROJECT_OPTION,
} as const satisfies Options;

export function logOmissions(
  { sourcesWithoutText, quotationsNotFound }: OmissionCounts,
  language: Language,
): void {
  if (sourcesWithoutText > 0) {
    const count = formatQuantity(sourcesWithoutText, "source", language);
    const warning = {
      en: `Left out, for lack of a text: ${count}.`,
      pt: `De fora, por falta de texto: ${count}.`,
    };
    logMessage("warning", warning[language], language);
  }
  if (quotationsNotFound > 0) {
    const count = formatQuantity(quotationsNotFound, "quotation", language);
    const warning = {
      en: `Not found in the source's text, so not counted as coded: ${count}. See \`synesis check\`.`,
      pt:
        `Sem correspondência no texto da fonte, e por isso fora do que conta como codificado: ${count}. Veja \`synesis check\`.`,
    };
    logMessage("warning", warning[language], language);
  }
}

/** Prints `result` in `format`, after a byte order mark if `--bom` was given. */
export function printResult<Result>(
  renderers: Renderers<Result>,
  result: Result,
  { format = "text", bom }: { format?: keyof Renderers<Result>; bom: boolean },
  language: Language,
): void {
  if (bom && format !== "csv") {
    throw new UsageError({
      en: "`--bom` applies only to `--format csv`",
      pt: "`--bom` só se aplica a `--format csv`",
    });
  }
  const chunks = renderers[format](result, getStdoutRenderOptions(language));
  printChunks(bom ? prependBom(chunks) : chunks);
}

/**
 * Opens the project and calls `retrieve`. Errors that leave the counts reliable only log a warning, so that an
 * incomplete project can be queried. An error in an expression is shown with carets under it.
 */
export async function runRetrieval<Result>(
  { project: path, force, "source-text": fieldList }: {
    project?: string;
    force: boolean;
    "source-text"?: string;
  },
  language: Language,
  retrieve: (project: SynesisProject) => Promise<Result>,
): Promise<Result> {
  const sourceText = fieldList === undefined ? undefined : splitFieldNames(fieldList);
  const project = await openProject(path, { ...createTransactionOptions(language), language, sourceText });
  if (!force) assertCountsReliable(project.checkResultWithoutTexts);
  const errorCount = project.checkResultWithoutTexts.counts.error;
  if (errorCount > 0) {
    const errorCountText = formatQuantity(errorCount, "error", language);
    const warning = {
      en:
        `The project has ${errorCountText}, so the answer may be incomplete or wrong. See \`synesis check\`.`,
      pt:
        `O projeto tem ${errorCountText}, e a resposta pode estar incompleta ou errada. Veja \`synesis check\`.`,
    };
    logMessage("warning", warning[language], language);
  }
  return await withCodeFrame(retrieve(project));
}

/** Adds the expression, with carets under the error, to a `QueryError` with which `result` rejects. */
export async function withCodeFrame<Result>(result: Promise<Result>): Promise<Result> {
  try {
    return await result;
  } catch (error) {
    throw addCodeFrame(error);
  }
}

/** Returns `error`, with carets under its span if it is a `QueryError`. */
export function addCodeFrame(error: unknown): unknown {
  if (!(error instanceof QueryError)) return error;
  const { expression, span: { start, end }, localizedMessage, hint, code } = error;
  const { text, indent, length } = buildCodeFrame(
    { file: new TextFile("", expression), start, end },
    getOutputWidth() - 2,
  );
  const formatFrame = (language: Language) =>
    `${localizedMessage[language]}\n  ${text}\n  ${" ".repeat(indent)}${"^".repeat(length)} ${
      hint?.[language] ?? ""
    }`
      .trimEnd();
  return new SynesisError(code, { en: formatFrame("en"), pt: formatFrame("pt") });
}
