import {
  type Choice,
  type FieldSpec,
  findChoiceByText,
  findNameAt,
  type NameId,
} from "../../compiler/model/mod.ts";
import type { Location } from "../../compiler/text/mod.ts";
import type { CursorRequestContext } from "../core/session.ts";

/** Returns the symbol at the cursor. The index of an ORDERED value resolves to its label. */
export function findSymbolAtCursor(
  { project, file, offset }: CursorRequestContext,
): (NameId & Location) | undefined {
  const name = findNameAt(project, file.path, offset);
  if (name) return name;
  const block = project.findBlockAt(file.path, offset);
  const value = block?.findValueAt(offset);
  const choice = value?.form === "word" && findChoiceByText(value.spec!, value.content.text);
  return choice
    ? { kind: "label", key: choice.key, field: value.name, ...block!.toLocation(value.content) }
    : undefined;
}

/** Returns the relation or label with `key`. */
export function findChoiceByKey({ relations, values }: FieldSpec, key: string): Choice | undefined {
  return relations.get(key) ?? values.find((value) => value.key === key);
}
