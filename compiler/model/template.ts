import type { Scope } from "../syntax/keywords.ts";
import { toFieldKey } from "../syntax/names.ts";
import { parseTemplate } from "../syntax/template.ts";
import { getChildNodes, getChildToken, type Node, type Tree } from "../syntax/tree.ts";
import type { TextFile } from "../text/text_file.ts";
import { type FieldSpec, parseFieldSpec } from "./field_spec.ts";
import {
  buildRequirements,
  type Clause,
  getClauseScope,
  parseClause,
  type Requirements,
} from "./requirements.ts";

/** The model of a `.synt` file. */
export class Template {
  readonly tree: Tree;
  readonly header: Node | undefined;
  readonly clauses: readonly Clause[];
  /** Every `FIELD` block, including duplicates. */
  readonly definitions: readonly FieldSpec[];
  /** By case-folded name, in template order. */
  readonly fields: ReadonlyMap<string, FieldSpec>;
  readonly requirements: Readonly<Record<Scope, Requirements>>;
  readonly hasRoles: boolean;

  constructor(readonly file: TextFile) {
    this.tree = parseTemplate(file.text);
    const { root } = this.tree;
    this.header = getChildNodes(root, "TEMPLATE").at(-1);
    this.clauses = getChildNodes(root, "FIELDS").flatMap((block) =>
      getChildNodes(block, "clause").map((clause) => parseClause(clause, getClauseScope(block)))
    );
    const origins = new Map<string, Clause>();
    for (const clause of this.clauses) {
      if (clause.origin !== "document") origins.set(clause.fields[0].key, clause);
    }
    this.definitions = getChildNodes(root, "FIELD").flatMap((node) => parseFieldSpec(node, origins) ?? []);

    const fields = new Map<string, FieldSpec>();
    for (const spec of this.definitions) if (!fields.has(spec.name)) fields.set(spec.name, spec);
    this.fields = fields;
    this.hasRoles = this.definitions.some((spec) => spec.role);
    const buildScopeRequirements = (scope: Scope) =>
      buildRequirements(this.clauses.filter((clause) => clause.scope === scope));
    this.requirements = {
      SOURCE: buildScopeRequirements("SOURCE"),
      ITEM: buildScopeRequirements("ITEM"),
      ONTOLOGY: buildScopeRequirements("ONTOLOGY"),
    };
  }

  /** Whether data can be checked, which requires no syntax errors. Language server features use a partial parse. */
  get isUsable(): boolean {
    return this.tree.errors.length === 0;
  }

  get name(): string {
    return getChildToken(this.header, "name")?.text ?? "";
  }

  get metadata(): ReadonlyMap<string, string> {
    const pairs = getChildNodes(this.header, "entry");
    return new Map(
      pairs.map((pair) => [getChildToken(pair, "name")!.text, getChildToken(pair, "text")?.text ?? ""]),
    );
  }

  /** Looks up `name` exactly, and then by its normalized key. */
  getField(name: string): FieldSpec | undefined {
    return this.fields.get(name) ?? this.fields.get(toFieldKey(name));
  }

  getFields(scope: Scope): FieldSpec[] {
    return [...this.fields.values()].filter((spec) => spec.scope === scope);
  }
}
