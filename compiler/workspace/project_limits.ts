import { MAX_PROJECT_BLOCKS, MAX_PROJECT_PARTS, MAX_PROJECT_SIZE } from "../base/limits.ts";
import type { TextFile } from "../text/text_file.ts";

export type ExceededLimit = "project-too-large" | "too-many-parts" | "too-many-blocks";

/** Accumulates the size of a project, so that one that would exhaust memory is rejected before it is built. */
export class ProjectLimits {
  #textLength = 0;
  #blockCount = 0;
  /** An upper bound while any file is uncounted. Most projects are too small to need counting. */
  #partCount = 0;
  readonly #uncountedFiles: TextFile[] = [];

  addText(file: TextFile): ExceededLimit | undefined {
    if ((this.#textLength += file.text.length) > MAX_PROJECT_SIZE) return "project-too-large";
    this.#partCount += getMaxPartCount(file);
    this.#uncountedFiles.push(file);
    while (this.#partCount > MAX_PROJECT_PARTS) {
      const next = this.#uncountedFiles.pop();
      if (!next) return "too-many-parts";
      this.#partCount += next.partCount - getMaxPartCount(next);
    }
  }

  get blockCount(): number {
    return this.#blockCount;
  }

  addBlocks(count: number): ExceededLimit | undefined {
    if ((this.#blockCount += count) > MAX_PROJECT_BLOCKS) return "too-many-blocks";
  }
}

/** A non-empty line or list element takes at least one character and one separator. */
function getMaxPartCount({ text }: TextFile): number {
  return text.length / 2;
}
