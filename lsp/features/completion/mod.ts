/**
 * Completion in annotation, ontology, template and project files.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import type { CursorRequestContext, RequestContext } from "../../core/session.ts";
import { describeName } from "../descriptions.ts";
import { describeKeyword } from "../keywords.ts";
import { toDocumentation } from "../markup_builder.ts";
import { completeDataFile } from "./blocks.ts";
import {
  type CompletionEnvironment,
  type CompletionResult,
  type DocumentationTarget,
  toCompletionList,
} from "./list.ts";
import { completeProjectFile } from "./project.ts";
import { completeTemplate } from "./template.ts";

type CompletionData = DocumentationTarget & { readonly uri: string };

export function getCompletions(
  context: CursorRequestContext,
  environment: CompletionEnvironment,
  completionContext?: lsp.CompletionContext,
): lsp.CompletionList {
  const result = computeCompletionResult(context, environment);
  const { file, offset } = context;
  // A space triggers completion after a separator, but not in indentation or inside a name.
  const isSuppressed = completionContext?.triggerCharacter === " " &&
    (result?.completionPrefix.prefix !== "" ||
      file.text.slice(file.getLineSpanAt(offset).start, offset).trim() === "");
  return result && !isSuppressed ? toCompletionList(context, result) : { isIncomplete: false, items: [] };
}

function computeCompletionResult(
  context: CursorRequestContext,
  environment: CompletionEnvironment,
): CompletionResult | undefined {
  const { project: { dataFiles, template, manifest }, file } = context;
  const data = dataFiles.get(file.path);
  if (data) return completeDataFile(context, data);
  if (template.file === file) return completeTemplate(context, environment);
  return manifest?.file === file ? completeProjectFile(context, manifest, environment.vfs) : undefined;
}

export function resolveCompletion(
  { project, client }: RequestContext,
  item: lsp.CompletionItem,
): lsp.CompletionItem {
  const data: CompletionData = item.data;
  const formats = client.capabilities.textDocument?.completion?.completionItem?.documentationFormat ?? [];
  const documentation = "name" in data
    ? describeName(project, { ...data.name, text: item.label }, client, formats)
    : describeKeyword(project, data.keyword, client, formats);
  return { ...item, documentation: toDocumentation(documentation, formats) };
}
