import type { Block } from "../model/block.ts";
import { getExcerptText, type Project } from "../model/project.ts";
import { PLACEHOLDER } from "../syntax/keywords.ts";
import { type Connective, parseQuery, type Term } from "../syntax/query.ts";
import { resolveAttribute } from "./attributes.ts";
import { createChainPredicate } from "./chain_pattern.ts";
import { createComparisonPredicate } from "./comparison.ts";
import {
  findPairedBundles,
  getItemFieldNames,
  getMemberUsage,
  type MemberUsage,
  mergeMemberUsage,
  type ScopedBundle,
  splitItem,
} from "./pairing.ts";
import { createQuerySyntaxError } from "./query_error.ts";
import { createPhrasePredicate, resolveSourceKey, resolveSubtreeKeys } from "./query_names.ts";

type Predicate = (item: Block) => boolean;
type Instruction = Predicate | Connective;

/** A subexpression, stored at the postfix index of its last instruction. */
interface ExpressionNode {
  readonly instruction: Instruction;
  /** The postfix index of its first instruction. */
  readonly startIndex: number;
  readonly usage: MemberUsage;
  /** For `and`, the bundles of which its operands read different members. */
  readonly pairedBundles: readonly ScopedBundle[];
}

export interface Filter {
  readonly usage: MemberUsage;
  /** `splitBundles` are the bundles by which the caller has already split the items. */
  createPredicate(splitBundles: readonly ScopedBundle[]): Predicate;
}

/** Returns the items that match `expression`, in load order. Throws a `QueryError` if it is invalid. */
export function queryItems(project: Project, expression: string): Block[] {
  return project.items.filter(compileFilter(project, expression).createPredicate([]));
}

/** Throws a `QueryError` if `expression` is invalid. */
export function compileFilter(project: Project, expression: string): Filter {
  const parsed = parseQuery(expression);
  if ("error" in parsed) throw createQuerySyntaxError(parsed.error);
  const { template } = project;
  const nodes: ExpressionNode[] = [];
  for (const instruction of parsed.instructions) {
    const { kind } = instruction;
    const right = nodes.at(-1)!;
    if (kind === "not") nodes.push({ ...right, instruction: kind, pairedBundles: [] });
    else if (kind === "and" || kind === "or") {
      const left = nodes[right.startIndex - 1];
      nodes.push({
        instruction: kind,
        startIndex: left.startIndex,
        usage: mergeMemberUsage(left.usage, right.usage),
        pairedBundles: kind === "and" ? findPairedBundles(template, left.usage, right.usage) : [],
      });
    } else {
      const { predicate, fieldNames } = compileTerm(project, instruction as Term);
      const usage = getMemberUsage(template, fieldNames);
      nodes.push({ instruction: predicate, startIndex: nodes.length, usage, pairedBundles: [] });
    }
  }

  // Each recursive call splits by at least one more bundle, so the depth is at most the bundle count.
  const buildPredicate = (rootIndex: number, splitBundles: readonly ScopedBundle[]): Predicate => {
    const program: Instruction[] = [];
    for (let index = rootIndex; index >= nodes[rootIndex].startIndex; index--) {
      const { instruction, startIndex, pairedBundles } = nodes[index];
      const bundles = pairedBundles.filter((bundle) => !splitBundles.includes(bundle));
      if (bundles.length === 0) program.push(instruction);
      else {
        const matchesSlice = buildPredicate(index, [...splitBundles, ...bundles]);
        program.push((item) => splitItem(project, item, bundles).some(matchesSlice));
        index = startIndex;
      }
    }
    program.reverse();
    return (item) => runProgram(program, item);
  };
  return {
    usage: nodes.at(-1)!.usage,
    createPredicate: (splitBundles) => buildPredicate(nodes.length - 1, splitBundles),
  };
}

function runProgram(program: readonly Instruction[], item: Block): boolean {
  const stack: boolean[] = [];
  for (const instruction of program) {
    if (typeof instruction === "function") stack.push(instruction(item));
    else if (instruction === "not") stack.push(!stack.pop());
    else {
      const right = stack.pop()!;
      const left = stack.pop()!;
      stack.push(instruction === "and" ? left && right : left || right);
    }
  }
  return stack[0];
}

/** `fieldNames` are the fields that `predicate` reads. */
function compileTerm(project: Project, term: Term): { predicate: Predicate; fieldNames: readonly string[] } {
  const { template } = project;
  switch (term.kind) {
    case "code": {
      const keys = resolveSubtreeKeys(project, term.operand);
      return {
        predicate: ({ resolved }) => resolved.uses.some(({ key }) => keys.has(key)),
        fieldNames: getItemFieldNames(template, "CODE", "CHAIN"),
      };
    }
    case "source": {
      const source = resolveSourceKey(project, term.operand);
      return { predicate: ({ key }) => key === source, fieldNames: [] };
    }
    case "phrase": {
      const containsPhrase = createPhrasePredicate(term.operand);
      const quotationFields = getItemFieldNames(template, "QUOTATION");
      return {
        predicate: (item) => containsPhrase(getExcerptText(item)),
        fieldNames: quotationFields.length > 0
          ? quotationFields
          : getItemFieldNames(template, "TEXT", "MEMO").slice(0, 1),
      };
    }
    case "comparison": {
      const attribute = resolveAttribute(project, term.field);
      return {
        predicate: createComparisonPredicate(project, attribute, term.comparator, term.value),
        fieldNames: attribute.fieldNames ?? [],
      };
    }
    case "has": {
      const { getValues, fieldNames = [] } = resolveAttribute(project, term.operand);
      return { predicate: (item) => getValues(item).some((text) => text !== PLACEHOLDER), fieldNames };
    }
    case "chain":
      return {
        predicate: createChainPredicate(project, term.elements),
        fieldNames: getItemFieldNames(template, "CHAIN"),
      };
  }
}
