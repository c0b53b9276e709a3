/**
 * The interface of an export format: a function from a project to file contents. Exporters do not write files.
 *
 * @module
 */

import type { OptionFormatter } from "../base/errors.ts";
import type { LocalizedText } from "../base/i18n.ts";
import type { Linkage } from "../model/links.ts";
import type { Project } from "../model/project.ts";
import type { TextEdit } from "../text/text_edit.ts";
import type { Output } from "../vfs/output.ts";

export interface ExportJob {
  /** Of linked projects, the first. */
  readonly project: Project;
  /** Present when several projects are exported together. */
  readonly linkage?: Linkage;
  /** The absolute path of the requested output file or directory. */
  readonly target: string;
  readonly language: keyof LocalizedText;
  /** Formats option names in notes. The default returns the library option name. */
  readonly formatOption?: OptionFormatter;
  /** A user-specified date, in ISO 8601. */
  readonly generatedAt?: string;
  readonly withTranscripts?: boolean;
  /** The source fields that a report holds in addition to its default ones. */
  readonly includeFields?: readonly string[];
  /** A query expression. A graph has only the links of the matching items. */
  readonly where?: string;
  /** A graph has only the links that at least this many sources state. */
  readonly minSources?: number;
  /** Whether CSV files start with a byte order mark. */
  readonly bom?: boolean;
  /** The unit of text offsets in a `.qdpx`. */
  readonly offsets?: "codepoints" | "utf16";
}

export interface Export {
  /** By absolute path. */
  readonly files: ReadonlyMap<string, Output>;
  /** Edits to files that the user also maintains, such as a SKOS registry. */
  readonly edits?: readonly TextEdit[];
  /** Files of an earlier export that no longer apply. */
  readonly obsoletePaths?: readonly string[];
  /** Messages for the user, such as a list of omitted data. */
  readonly notes?: readonly LocalizedText[];
}

/** Throws a `SynesisError` if the project cannot be represented in the format. */
export type Exporter = (job: ExportJob) => Export | Promise<Export>;
