/**
 * Formats templates and project files: one statement per line, one indentation level per block.
 *
 * @module
 */

import { getClauseScope } from "../model/requirements.ts";
import {
  collectTokens,
  type Element,
  getChildTokens,
  isNode,
  type Node,
  type Token,
} from "../syntax/tree.ts";
import type { Span } from "../text/span.ts";
import { INDENT } from "../text/text_edit.ts";
import {
  ANY_BLANK_LINES,
  type BlankLineRange,
  getFreeTextLines,
  NO_BLANK_LINES,
  ONE_BLANK_LINE,
  OPTIONAL_BLANK_LINE,
  type WhitespaceEditor,
} from "./whitespace_editor.ts";

export function formatTree(editor: WhitespaceEditor, root: Node, isInRange: (span: Span) => boolean): void {
  /** The last element that starts a line, or undefined if it was skipped. */
  let previous: Element | undefined;
  for (const element of root.children) {
    const isTrailingComment = element.kind === "comment" && !editor.hasLineBreakBefore(element.start);
    if (
      !isInRange(element) || collectTokens(element).some(({ kind }) => kind === "error") ||
      (isTrailingComment && !previous)
    ) {
      editor.skipTo(element.end, false);
      previous = undefined;
    } else if (isTrailingComment) editor.appendInline(" ", element);
    else {
      formatElement(editor, element, getBlankLineRange(previous, element), "");
      previous = element;
    }
  }
  const isLastFormatted = previous !== undefined || root.children.length === 0;
  if (isLastFormatted && isInRange({ start: root.end - 1, end: root.end })) editor.endLine(root.end);
}

/**
 * The blank line is optional around a comment that may document the next element or continue the TEMPLATE
 * header.
 */
function getBlankLineRange(previous: Element | undefined, { kind }: Element): BlankLineRange {
  const mayBeAdjacent = !previous || previous.kind === "comment" ||
    (previous.kind === "TEMPLATE" && kind === "comment");
  return mayBeAdjacent ? OPTIONAL_BLANK_LINE : ONE_BLANK_LINE;
}

function formatElement(
  editor: WhitespaceEditor,
  element: Element,
  blankLines: BlankLineRange,
  indentation: string,
  parent?: Node,
): void {
  if (!isNode(element) || element.children[0].kind !== "header") {
    return formatLine(editor, element, blankLines, indentation, parent);
  }
  const [header, ...body] = element.children;
  const end = body.pop()!;
  formatLine(editor, header, blankLines, indentation, element);
  if (element.kind === "GUIDELINES" || element.kind === "DESCRIPTION") {
    formatFreeText(editor, element, indentation);
  } else formatBody(editor, element, body, indentation + INDENT);
  const closingKeyword = element.kind === "FIELDS" ? `${getClauseScope(element)} FIELDS` : element.kind;
  editor.appendOnNewLine(NO_BLANK_LINES, indentation, end, `END ${closingKeyword}`);
}

function formatBody(
  editor: WhitespaceEditor,
  block: Node,
  body: readonly Element[],
  indentation: string,
): void {
  let blankLines = NO_BLANK_LINES;
  for (const element of body) {
    if (element.kind === "comment" && !editor.hasLineBreakBefore(element.start)) {
      editor.appendInline(" ", element);
    } else {
      formatElement(editor, element, blankLines, indentation, block);
      blankLines = OPTIONAL_BLANK_LINE;
    }
  }
}

/** Other Synesis tools reject a project DESCRIPTION that is indented more than its keyword. */
function formatFreeText(editor: WhitespaceEditor, block: Node, outerIndentation: string): void {
  const indentation = block.kind === "GUIDELINES" ? outerIndentation + INDENT : outerIndentation;
  getFreeTextLines(editor.file, getChildTokens(block, "text").map(({ start }) => start)).forEach((
    line,
    index,
  ) =>
    editor.appendOnNewLine(
      index === 0 ? NO_BLANK_LINES : ANY_BLANK_LINES,
      indentation + line.relativeIndentation,
      line,
    )
  );
}

function formatLine(
  editor: WhitespaceEditor,
  line: Element,
  blankLines: BlankLineRange,
  indentation: string,
  block?: Node,
): void {
  collectTokens(line).forEach((token, index, tokens) => {
    const replacement = normalizeKeyword(token, line, block);
    if (index === 0) editor.appendOnNewLine(blankLines, indentation, token, replacement);
    else editor.appendInline(shouldOmitSpace(tokens[index - 1], token) ? "" : " ", token, replacement);
  });
}

function shouldOmitSpace(before: Token, after: Token): boolean {
  const isPunctuation = ({ kind }: Token) => kind === "punctuation" || kind === "operator";
  return (isPunctuation(before) && ["[", ".."].includes(before.text)) ||
    (isPunctuation(after) && [",", ":", "]", ".."].includes(after.text));
}

/**
 * Returns the uppercase form of a keyword. EXPORT formats and targets are unchanged, since they may be names
 * elsewhere.
 */
function normalizeKeyword({ kind, text }: Token, line: Element, block: Node | undefined): string | undefined {
  if (kind === "keyword" && line.kind === "CONTEXT") return "CONTEXT FROM DATASET";
  if (kind === "keyword" && line.kind === "REFERS") return "REFERS TO";
  const isKeyword = kind === "keyword" || kind === "type" || (kind === "choice" && block?.kind !== "EXPORT");
  return isKeyword ? text.toUpperCase() : undefined;
}
