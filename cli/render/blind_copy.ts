/**
 * Lists what a blind copy holds and what it omits.
 *
 * @module
 */

import { quoteText, type Term } from "../../compiler/base/mod.ts";
import type { BlindCopyResult } from "../../compiler/mod.ts";
import { sanitizeLine, wrapToWidth } from "../terminal/terminal.ts";
import { formatExcerptCount, formatInteger, formatQuantity } from "./number_format.ts";
import type { RenderOptions } from "./render_options.ts";

interface BlindCopyRequest {
  readonly path: string;
  readonly directory: string;
  readonly sample: number | undefined;
  readonly seed: number;
}

export function renderBlindCopySummary(
  { counts, itemFields, conceptFields, omittedFields }: BlindCopyResult,
  { path, directory, sample, seed }: BlindCopyRequest,
  { language, width }: RenderOptions,
): string[] {
  const formatFields = (names: readonly string[]) => names.length > 0 ? ` (${names.join(", ")})` : "";
  const formatPart = (count: number, term: Term, names: readonly string[] = []) =>
    count > 0 ? [formatQuantity(count, term, language) + formatFields(names)] : [];
  const contents = [
    formatExcerptCount({ items: counts.excerpts, sources: counts.sources }, language) +
    formatFields(itemFields),
    ...formatPart(counts.concepts, "concept", conceptFields),
    ...formatPart(counts.transcripts, "transcript"),
  ].join(", ");
  const [candidates, omitted] = [formatInteger(counts.candidates, language), formatFields(omittedFields)];
  const command = `synesis agreement ${
    [path, directory].map((text) => /\s/.test(text) ? `"${text}"` : text).join(" ")
  }`;
  const lines = {
    en: [
      `Wrote a blind copy into ${quoteText(directory)}.`,
      `It holds ${contents} and the template with its guidelines, every field now optional.`,
      sample !== undefined && `The excerpts were drawn from ${candidates}, with seed ${seed}.`,
      `Left out: all other values${omitted}, comments, item labels, the bibliography and datasets.`,
      counts.transcripts === 0 && "It has no transcripts; `--with-transcripts` adds those that exist.",
      counts.itemsWithoutText > 0 &&
      `Items left out because they have no quotation: ${counts.itemsWithoutText}.`,
      `When it is coded, run: ${command}`,
    ],
    pt: [
      `Cópia cega gravada em ${quoteText(directory)}.`,
      `Ela contém ${contents} e o template com as orientações, agora com todos os campos opcionais.`,
      sample !== undefined && `Os trechos foram sorteados entre ${candidates}, com a semente ${seed}.`,
      `Ficaram de fora: todos os outros valores${omitted}, comentários, rótulos de itens, bibliografia e datasets.`,
      counts.transcripts === 0 && "Ela não tem transcrições; `--with-transcripts` inclui as que existirem.",
      counts.itemsWithoutText > 0 &&
      `Itens deixados de fora por não terem citação: ${counts.itemsWithoutText}.`,
      `Depois da codificação, execute: ${command}`,
    ],
  }[language];
  return lines.flatMap((line) => line ? wrapToWidth(sanitizeLine(line), width) : []).map((line) =>
    `${line}\n`
  );
}
