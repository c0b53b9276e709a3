import type { Language } from "../../compiler/base/mod.ts";
import { type Colorize, createColorizer, getOutputWidth } from "../terminal/terminal.ts";

export interface RenderOptions {
  readonly language: Language;
  readonly colorize: Colorize;
  readonly width: number;
}

export function getStdoutRenderOptions(language: Language): RenderOptions {
  return { language, colorize: createColorizer(Deno.stdout), width: getOutputWidth() };
}

export const RESULT_FORMATS = ["text", "markdown", "csv", "json"] as const;

/** One renderer per output format. Each returns text chunks. */
export type Renderers<Result> = Record<
  typeof RESULT_FORMATS[number],
  (result: Result, options: RenderOptions) => Iterable<string>
>;
