/**
 * The REFI-QDA data model: codes, texts, and coded ranges of those texts.
 *
 * Import and export both use this model, which separates the XML modules from the Synesis modules. Texts have LF
 * line endings and no byte order mark; ranges are string offsets.
 *
 * @module
 */

import type { Note } from "../../import/project_builder.ts";

export interface RefiProject {
  name: string;
  description: string;
  /** Parents come before their children. */
  codes: Code[];
  groups: CodeGroup[];
  links: Link[];
  sources: Source[];
  users: Identity[];
  /** Notes that are attached to no code, source or selection. */
  notes: Note[];
}

/** A project to be exported. Its selections are generated on demand, since they take many times its memory. */
export interface StreamedProject extends Omit<RefiProject, "sources"> {
  sources: StreamedSource[];
}

export interface StreamedSource extends Omit<Source, "selections"> {
  text: string;
  hasSelectionCases: boolean;
  generateSelections(): Iterable<Selection>;
}

export interface Identity {
  guid: string;
  name: string;
}

/** A person, place or other unit of analysis. */
export interface Case extends Identity {
  attributes: Attribute[];
}

export interface Code {
  guid: string;
  name: string;
  isFolder: boolean;
  color?: string;
  description: string;
  memos: string[];
  parent?: Code;
}

export interface CodeGroup extends Identity {
  codes: Code[];
}

export interface Link {
  from: Code;
  name: string;
  to: Code;
}

export interface Source {
  guid: string;
  name: string;
  description: string;
  memos: string[];
  /** Absent for a recording or a picture, and when the archive lacks the text. */
  text?: string;
  attributes: Attribute[];
  /** Applied to the source as a whole. */
  codes: Code[];
  cases: Case[];
  sets: Identity[];
  selections: Selection[];
}

/** The value of a variable, with the name and GUID of that variable. */
export interface Attribute extends Identity {
  value: string;
  /** The variable's description. */
  description?: string;
  /** The variable's `typeOfVariable`. */
  type?: string;
  isFromCase?: boolean;
  /** The set whose name encodes the value, if the value has no variable. */
  set?: Identity;
}

/** The location of a selection in a PDF, a picture or a recording. */
export interface MediaLocation {
  page?: number;
  /** `firstX`, `firstY`, `secondX` and `secondY`. */
  region?: number[];
  /** In milliseconds. */
  time?: Range;
}

export interface Selection extends MediaLocation {
  /** Absent if the selection cannot be anchored in its source's text. */
  range?: Range;
  /** The positions in the archive, if they cannot be converted to a `range`. */
  positions?: Range;
  text: string;
  /** The selection's name, unless it is derived from `text`. */
  title?: string;
  description: string;
  memos: string[];
  coder?: string;
  codes: Code[];
  cases: Case[];
  /** The cases of overlapping selections and of the source. */
  inheritedCases?: Case[];
}

export interface Range {
  start: number;
  end: number;
}

/** The name of the note in which an export embeds the template, so that an import can restore field types. */
export const TEMPLATE_NOTE = "Synesis template";

/** The suffix of the description of an exported source that has no transcript or abstract. */
export const EXCERPTS_ONLY = "This text holds excerpts only.";
