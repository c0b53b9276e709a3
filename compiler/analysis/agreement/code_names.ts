import { memoizeByText } from "../../base/memo.ts";
import { buildTriples, IMPLICIT } from "../../model/chains.ts";
import type { Project } from "../../model/project.ts";
import type { Code, Value } from "../../model/resolved_block.ts";
import { toExactKey } from "../../syntax/names.ts";
import { ARROW } from "../../syntax/values.ts";

/** Gives a code one display name in all projects. An alias that any of them declares counts for its replacement. */
export class CodeNames {
  readonly #namesByKey = new Map<string, string>();
  readonly #listsByKey = new Map<string, readonly string[]>();
  readonly #resolveAlias: (key: string) => string;

  constructor(private readonly projects: readonly Project[]) {
    this.#resolveAlias = memoizeByText((key) =>
      projects.reduce((target, { codebook }) => codebook.graph.resolveAlias(target), key)
    );
  }

  getCodeName({ key, text }: Code): string {
    const target = this.#resolveAlias(key);
    let name = this.#namesByKey.get(target);
    if (name === undefined) {
      name = this.projects.flatMap(({ codebook }) => codebook.concepts.get(target)?.name ?? [])[0] ?? text;
      this.#namesByKey.set(target, name);
    }
    return name;
  }

  /** All uses of one code on its own share their list, which a large project would otherwise retain for each item. */
  getCodeNames({ concepts }: Value): readonly string[] {
    if (concepts.length !== 1) return concepts.map((code) => this.getCodeName(code));
    let list = this.#listsByKey.get(concepts[0].key);
    if (!list) this.#listsByKey.set(concepts[0].key, list = [this.getCodeName(concepts[0])]);
    return list;
  }

  getLinkNames(value: Value): string[] {
    return buildTriples(value).map(({ from, relation, to }) =>
      [this.getCodeName(from), ...relation === IMPLICIT ? [] : [toExactKey(relation)], this.getCodeName(to)]
        .join(` ${ARROW} `)
    );
  }

  /** Returns the codes seen so far that some of the codebooks define and others do not. */
  findUnsharedCodes(): string[] {
    const codebooks = this.projects.map(({ codebook }) => codebook.concepts).filter(({ size }) => size > 0);
    return [...this.#namesByKey].filter(([key]) =>
      codebooks.some((concepts) => concepts.has(key) !== codebooks[0].has(key))
    ).map(([, name]) => name);
  }
}
