/**
 * Moves concepts, with their descendants, under another parent. Every other edge of the hierarchy remains.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";
import type { PrintableField } from "../codegen/printer.ts";
import { removeElements } from "../codegen/removal.ts";
import { addFieldLines } from "../codegen/scaffold.ts";
import type { Block } from "../model/block.ts";
import { getHierarchyValues } from "../model/concept_graph.ts";
import type { FieldSpec } from "../model/field_spec.ts";
import type { Project } from "../model/project.ts";
import type { Code, Value } from "../model/resolved_block.ts";
import { getHierarchyType } from "../model/roles.ts";
import { isCodeName } from "../syntax/names.ts";
import { ARROW } from "../syntax/values.ts";
import { createReplacement, type TextEdit } from "../text/text_edit.ts";
import { lookupSymbols } from "./lookup.ts";
import { isBundleMember } from "./merge_plan.ts";
import { throwIfError, validateBlockSyntax, validateReferencesComplete } from "./rename_preconditions.ts";

/** Makes `parent` the only parent of each of `codes`. An alias stands for its concept. */
export function moveConcepts(project: Project, codes: readonly string[], parent: string): TextEdit[] {
  const { graph, concepts } = project.codebook;
  const resolveKey = (name: string) => graph.resolveAlias(lookupSymbols(project, name, ["code"])[0].key);
  const parentKey = resolveKey(parent);
  const movedKeys = new Set(codes.map(resolveKey));
  for (const key of movedKeys) {
    throwIfError(validateReferencesComplete([project], { kind: "code", key }));
    if (!graph.collectSubtree(key).has(parentKey)) continue;
    const [name, parentName] = [key, parentKey].map((key) => quoteText(graph.getDisplayName(key)));
    throwIfError({
      en: `${name} cannot move under ${parentName}, which is that code or lies below it.`,
      pt: `${name} não pode ficar sob ${parentName}, que é esse mesmo código ou está abaixo dele.`,
    });
  }
  const undefinedKey = [...movedKeys, parentKey].find((key) => !concepts.has(key));
  if (undefinedKey !== undefined) {
    const name = quoteText([...codes, parent].find((name) => resolveKey(name) === undefinedKey)!);
    throwIfError({
      en: `${name} has no \`ONTOLOGY\` block. Define it first, as \`synesis check --define-missing\` does.`,
      pt: `${name} não tem bloco \`ONTOLOGY\`. Defina-o antes, como faz \`synesis check --define-missing\`.`,
    });
  }
  const movedBlocks = [...movedKeys].map((key) => concepts.get(key)!);
  throwIfError(validateBlockSyntax(project, movedBlocks));
  return new ConceptMover(project, movedBlocks, concepts.get(parentKey)!).computeEdits();
}

class ConceptMover {
  readonly #edits: TextEdit[] = [];
  readonly #movedKeys: ReadonlySet<string>;
  /** The edges that the edited text states, each as `formatEdge` returns it. */
  readonly #statedEdges = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly movedBlocks: readonly Block[],
    private readonly parent: Block,
  ) {
    this.#movedKeys = new Set(movedBlocks.map(({ key }) => key));
  }

  computeEdits(): TextEdit[] {
    const { concepts, graph } = this.project.codebook;
    const blocks = [...concepts.values()].filter(({ key }) => !graph.aliases.has(key));
    const restorers = blocks.flatMap((block) => {
      this.#rewriteHierarchyFields(block);
      const blockEdges = new Set<string>();
      return block.values.filter(({ form }) => form === "parents").map((value) => {
        const tailIndex = this.#rewriteChain(block, value, blockEdges);
        return () => this.#restoreTail(block, value, tailIndex);
      });
    });
    // Only now is it known which edges another field states.
    for (const restoreTail of restorers) restoreTail();
    for (const block of this.movedBlocks) {
      if (!this.#statedEdges.has(this.#formatEdge(block, this.parent))) this.#addParentField(block);
    }
    return this.#edits;
  }

  #resolveKey({ key }: Code | Block): string {
    return this.project.codebook.graph.resolveAlias(key);
  }

  #formatEdge(child: Code | Block, parent: Code | Block): string {
    return `${this.#resolveKey(child)}\n${this.#resolveKey(parent)}`;
  }

  #isMoved(code: Code | Block): boolean {
    return this.#movedKeys.has(this.#resolveKey(code));
  }

  #isParent(code: Code): boolean {
    return this.#resolveKey(code) === this.parent.key;
  }

  #rewriteHierarchyFields(block: Block): void {
    const values = getHierarchyValues(block);
    const codes = values.flatMap(({ concepts }) => concepts);
    if (!this.#isMoved(block)) {
      for (const code of codes) this.#statedEdges.add(this.#formatEdge(block, code));
    } else if (codes.length > 0) {
      const kept = codes.find((code) => this.#isParent(code)) ?? codes[0];
      if (!this.#isParent(kept)) {
        this.#edits.push(createReplacement(block.toLocation(kept), this.parent.name));
      }
      const removed = new Set(codes.filter((code) => code !== kept));
      this.#edits.push(...values.flatMap((value) => removeElements(block, value, removed)));
      this.#statedEdges.add(this.#formatEdge(block, this.parent));
    }
  }

  /**
   * Ends the chain at the new parent of its first moved concept. Returns the index of the first concept that was cut off.
   * `blockEdges` are the edges that the earlier chains of `block` state.
   */
  #rewriteChain(block: Block, value: Value, blockEdges: Set<string>): number {
    const { concepts, elements } = value;
    const cutIndex = concepts.findIndex((code, index) =>
      index > 0 && this.#isMoved(concepts[index - 1]) && !this.#isParent(code)
    );
    const path = cutIndex < 0 ? concepts : [...concepts.slice(0, cutIndex), this.parent];
    const edges = path.slice(1).map((parent, index) => this.#formatEdge(path[index], parent));
    const isRepeated = edges.every((edge) => blockEdges.has(edge)) &&
      !isBundleMember(this.project, block, value);
    for (const edge of edges) {
      blockEdges.add(edge);
      this.#statedEdges.add(edge);
    }
    if (cutIndex < 0) return concepts.length;
    throwIfError(validateBlockSyntax(this.project, [block]));
    const removed = isRepeated ? elements : elements.slice(elements.indexOf(concepts[cutIndex]) + 1);
    if (!isRepeated) {
      this.#edits.push(createReplacement(block.toLocation(concepts[cutIndex]), this.parent.name));
    }
    this.#edits.push(...removeElements(block, value, new Set(removed)));
    return cutIndex;
  }

  /** Adds a field for each edge from `tailIndex` on that no other field states. */
  #restoreTail(block: Block, { concepts, elements, syntax }: Value, tailIndex: number): void {
    const fields: PrintableField[] = [];
    for (let index = tailIndex; index + 1 < concepts.length; index++) {
      const [child, parent] = [concepts[index], concepts[index + 1]];
      if (this.#isMoved(child) || this.#statedEdges.has(this.#formatEdge(child, parent))) continue;
      this.#statedEdges.add(this.#formatEdge(child, parent));
      const link = elements.slice(elements.indexOf(child), elements.indexOf(parent) + 1);
      fields.push({ name: syntax.nameText, text: link.map(({ text }) => text).join(` ${ARROW} `) });
    }
    if (fields.length > 0) this.#edits.push(addFieldLines(block, fields, syntax));
  }

  #addParentField(block: Block): void {
    const spec = this.#findParentField();
    const [relation] = spec.relations.values();
    const text = getHierarchyType(spec.role)
      ? this.parent.name
      : [block.name, ...relation ? [relation.name.text] : [], this.parent.name].join(` ${ARROW} `);
    // A placeholder or a bare name states no edge, and would contradict the new one.
    const staleValue = block.getValues(spec.name).find((value) =>
      value.form === "placeholder" || isCodeName(value.text)
    );
    this.#edits.push(
      staleValue
        ? createReplacement(block.toLocation(staleValue.content), text)
        : addFieldLines(block, [{ name: spec.name, text }]),
    );
  }

  /** Prefers the field by which the parent's children name it, and then a field with a `HIERARCHY` role. */
  #findParentField(): FieldSpec {
    const { template, codebook } = this.project;
    const specs = template.getFields("ONTOLOGY").filter(({ name }) =>
      !template.requirements.ONTOLOGY.forbidden.includes(name)
    );
    const [sibling] = codebook.graph.getChildEdges(this.parent.key);
    const spec = sibling?.block.values.find(({ concepts }) => concepts.includes(sibling.parentCode))?.spec ??
      specs.find(({ role }) => getHierarchyType(role)) ?? specs.find(({ builtin }) => builtin === "parent");
    if (spec) return spec;
    const definition = "`FIELD parent TYPE CHAIN SCOPE ONTOLOGY ARITY >= 2 END FIELD`";
    throw new SynesisError("refactoring-rejected", {
      en:
        `The template has no field for a concept's parent. Add ${definition}, and \`OPTIONAL parent\` under \`ONTOLOGY FIELDS\`.`,
      pt:
        `O template não tem campo para o pai de um conceito. Acrescente ${definition} e, em \`ONTOLOGY FIELDS\`, \`OPTIONAL parent\`.`,
    });
  }
}
