/**
 * The units on which coders differ, and the excerpts that only one coder has, as plain data.
 *
 * @module
 */

import { memoize } from "../../base/memo.ts";
import { toDisplayPath } from "../../base/paths.ts";
import type { Block } from "../../model/block.ts";
import type { TextFile } from "../../text/text_file.ts";
import type { Unit } from "./alignment.ts";
import { type CategoryKind, collectCategories } from "./categories.ts";
import type { Coding } from "./codings.ts";
import type { FieldDifference } from "./ratings.ts";

/** `file` is relative to the working directory, and `line` starts at 1. */
export type FileLine = { readonly file: string; readonly line: number };

/** What one coder made of a unit. `file` and `line` are those of the first of `locations`, or `null`. */
export type CoderDecision = {
  readonly coder: string;
  readonly file: string | null;
  readonly line: number | null;
  readonly locations: readonly FileLine[];
  readonly codes: readonly string[];
  readonly links: readonly string[];
};

export type Disagreement = {
  readonly source: string;
  readonly text: string;
  /** The codes and links that some of the coders have and others do not. */
  readonly codes: readonly string[];
  readonly links: readonly string[];
  /** Their `values` are in the order of `codings`. */
  readonly fields: readonly FieldDifference[];
  /** One for each coder who assessed the unit. */
  readonly codings: readonly CoderDecision[];
};

export type UnmatchedExcerpt = CoderDecision & {
  readonly source: string;
  readonly text: string;
  /** Whether another coder has items in the source. */
  readonly source_shared: boolean;
};

const getDisplayPath = memoize((file: TextFile) => toDisplayPath(file.path));

export function toFileLine(block: Block, offset = block.syntax.header.start): FileLine {
  return { file: getDisplayPath(block.file), line: block.file.getPosition(block.offset + offset).line + 1 };
}

function toCoderDecision(coder: string, codings: readonly Coding[]): CoderDecision {
  const locations = [...new Set(codings)].map(({ item }) => toFileLine(item));
  const { file = null, line = null } = locations.at(0) ?? {};
  const [codes, links] = [collectCategories(codings, "codes"), collectCategories(codings, "links")];
  return { coder, file, line, locations, codes, links };
}

export function toUnmatchedExcerpt(
  { source, text, codings }: Unit,
  coders: readonly string[],
  isSourceShared: boolean,
): UnmatchedExcerpt {
  const coder = codings.findIndex(Boolean);
  const decision = toCoderDecision(coders[coder], codings[coder]!);
  return { source, text, ...decision, source_shared: isSourceShared };
}

type Differences = Record<CategoryKind, string[]> & { fields: FieldDifference[] };

/** Collects the differences of each unit. */
export class DisagreementList {
  readonly #differences = new Map<Unit, Differences>();

  constructor(private readonly coders: readonly string[]) {}

  getDifferences(unit: Unit): Differences {
    if (!this.#differences.has(unit)) this.#differences.set(unit, { codes: [], links: [], fields: [] });
    return this.#differences.get(unit)!;
  }

  /** Returns the disagreements of excerpts or runs of characters, in the order of `units`. */
  listPassages(units: readonly Unit[]): Disagreement[] {
    return units.filter((unit) => this.#differences.has(unit))
      .map((unit) => this.#toDisagreement(unit, this.#differences.get(unit)!));
  }

  /** Returns one disagreement for each code or link of a source, with the items that have it, and one for its fields. */
  listSources(units: readonly Unit[]): Disagreement[] {
    return units.filter((unit) => this.#differences.has(unit)).flatMap((unit) => {
      const differences = this.#differences.get(unit)!;
      const empty = { codes: [], links: [], fields: [] };
      const disagreements = (["codes", "links"] as const).flatMap((kind) => {
        const codingsByName = new Map(differences[kind].map((name): [string, Coding[]] => [name, []]));
        for (const coding of unit.codings.flatMap((codings) => codings ?? [])) {
          for (const name of coding[kind]) {
            codingsByName.get(name)?.push({ ...coding, ...empty, [kind]: [name] });
          }
        }
        return Array.from(codingsByName, ([name, matches]) => {
          const codings = unit.codings.map((own, index) =>
            own && matches.filter(({ coder }) => coder === index)
          );
          return this.#toDisagreement({ ...unit, text: matches[0].text, codings }, {
            ...empty,
            [kind]: [name],
          });
        });
      });
      if (differences.fields.length === 0) return disagreements;
      const codings = unit.codings.map((own) =>
        own?.slice(0, 1).map((coding) => (
          { ...coding, ...empty, item: coding.project.sources.get(coding.item.key) ?? coding.item }
        ))
      );
      return [
        ...disagreements,
        this.#toDisagreement({ ...unit, codings }, { ...empty, fields: differences.fields }),
      ];
    });
  }

  #toDisagreement({ source, text, codings }: Unit, { codes, links, fields }: Differences): Disagreement {
    return {
      source,
      text,
      codes,
      links,
      fields: fields.map((field) => ({
        ...field,
        values: field.values.filter((_, coder) => codings[coder]),
      })),
      codings: codings.flatMap((own, coder) => own ? toCoderDecision(this.coders[coder], own) : []),
    };
  }
}
