/**
 * Edits that prepare a project without concepts for its first ONTOLOGY block.
 *
 * @module
 */

import { getFileStem, isInsideDirectory, join } from "../base/paths.ts";
import { addIncludeLines, addOptionalClause, defineField } from "../codegen/scaffold.ts";
import type { Project } from "../model/project.ts";
import { getFileKind } from "../syntax/file_kinds.ts";
import { createInsertion, type TextEdit } from "../text/text_edit.ts";
import { TextFile } from "../text/text_file.ts";
import { resolveDestination } from "../vfs/file_system.ts";

/**
 * Includes an unincluded ontology file from the project directory, or else a new empty one. If the project
 * already includes a missing file, creates that file instead.
 */
export function includeOntology({ path, root, fileSystem, manifest, resolvedIncludes }: Project): TextEdit[] {
  const createEmptyFile = (path: string) => createInsertion(new TextFile(path, ""), 0, "");
  const missingIncludes = resolvedIncludes.includes.filter((resolvedInclude) =>
    resolvedInclude.include.kind === "ONTOLOGY" && resolvedInclude.target === "missing"
  );
  if (missingIncludes.length > 0) {
    const [{ include, suggestedPath }] = missingIncludes;
    const includePath = join(root, include.path.text);
    // A path similar to an existing one is probably a typo, and a shared file belongs to another project.
    const isProjectLocal = !include.shared &&
      isInsideDirectory(resolveDestination(fileSystem, root), resolveDestination(fileSystem, includePath));
    return suggestedPath === undefined && isProjectLocal && getFileKind(includePath) === "ONTOLOGY"
      ? [createEmptyFile(includePath)]
      : [];
  }
  const unincludedName = resolvedIncludes.unincludedFiles.find(({ kind }) => kind === "ONTOLOGY")?.name;
  const name = unincludedName ?? `${getFileStem(path)}.syno`;
  const edit = addIncludeLines(manifest!, [`INCLUDE ONTOLOGY "${name}"`]);
  return unincludedName ? [edit] : [edit, createEmptyFile(join(root, name))];
}

/** Adds a definition field to the template if it lists no ONTOLOGY fields. */
export function addDefinitionField({ template }: Project): TextEdit[] {
  if (template.requirements.ONTOLOGY.listed.size > 0) return [];
  const fieldNames = template.getFields("ONTOLOGY").map(({ name }) => name);
  if (fieldNames.length > 0) return [addOptionalClause(template, "ONTOLOGY", fieldNames)];
  const name = ["description", "definition"].find((name) => !template.getField(name));
  return name
    ? [addOptionalClause(template, "ONTOLOGY", [name]), defineField(template, "ONTOLOGY", name)]
    : [];
}
