import { getRelativePath } from "../base/paths.ts";
import type { Project } from "../model/project.ts";
import type { Location } from "../text/text_file.ts";

/** `line` and `column` are 1-based. `file` is relative to the project directory, so the output is reproducible. */
export type SourcePosition = { readonly file: string; readonly line: number; readonly column: number };

export type PositionResolver = (location: Pick<Location, "file" | "start">) => SourcePosition;

export function createPositionResolver({ root }: Project): PositionResolver {
  const relativePaths = new Map<string, string>();
  return ({ file, start }) => {
    let relativeName = relativePaths.get(file.path);
    if (relativeName === undefined) {
      const path = getRelativePath(root, file.path);
      // `synesis-graph` ignores a path that has no directory prefix.
      relativePaths.set(file.path, relativeName = path.startsWith("../") ? path : `./${path}`);
    }
    const { line, character } = file.getPosition(start);
    return { file: relativeName, line: line + 1, column: character + 1 };
  };
}
