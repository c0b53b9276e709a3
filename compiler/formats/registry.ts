import type { Exporter } from "./exporter.ts";

export interface Format {
  /** Whether the format can represent several linked projects. */
  readonly supportsLinking: boolean;
  load(): Promise<{ default: Exporter }>;
}

/** By the name of its command-line option. A format and its libraries load only on request. */
export const FORMATS = {
  json: { supportsLinking: true, load: () => import("./json/export.ts") },
  csv: { supportsLinking: true, load: () => import("./csv/export.ts") },
  xls: { supportsLinking: true, load: () => import("./xlsx/export.ts") },
  alpaca: { supportsLinking: false, load: () => import("./alpaca/export.ts") },
  okf: { supportsLinking: false, load: () => import("./okf/export.ts") },
  html: { supportsLinking: false, load: () => import("./html/export.ts") },
  graph: { supportsLinking: false, load: () => import("./graph/export.ts") },
  qdpx: { supportsLinking: false, load: () => import("./refi_qda/qdpx.ts") },
  qdc: { supportsLinking: false, load: () => import("./refi_qda/qdc.ts") },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
