import { resolve } from "../../compiler/base/mod.ts";
import { toCaselessKey } from "../../compiler/syntax/mod.ts";
import { uriToPath } from "../protocol/uris.ts";

/** The argument object of a command. An empty string or a value of the wrong type is treated as absent. */
export class CommandArguments {
  readonly #values: Readonly<Record<string, unknown>>;
  /** The workspace folder to which the command applies. */
  readonly root: string;

  /** `rawArguments` is the argument object, or an array whose first element is that object. */
  constructor(
    rawArguments: unknown,
    defaultRoot: string,
    private readonly toIncludedPath = (path: string) => path,
  ) {
    this.#values = Object(Array.isArray(rawArguments) ? rawArguments[0] : rawArguments);
    const root = this.getString("workspaceRoot") ?? this.getString("rootUri") ?? this.getString("rootPath");
    this.root = root === undefined ? defaultRoot : toPath(root, defaultRoot);
  }

  getString(name: string): string | undefined {
    const value = this.#values[name];
    return typeof value === "string" && value !== "" ? value : undefined;
  }

  getNumber(name: string): number | undefined {
    const value = this.#values[name];
    return typeof value === "number" ? value : undefined;
  }

  getFlag(name: string): boolean {
    return this.#values[name] === true;
  }

  /** Accepts a `file:` URI, an absolute path or a path relative to `root`. Returns the path that its project uses. */
  getPath(name: string): string | undefined {
    const text = this.getString(name);
    return text && this.toIncludedPath(toPath(text, this.root));
  }

  /** Returns the case-folded key, without any leading `@`. */
  getSourceKey(name: string): string | undefined {
    const text = this.getString(name);
    return text && toCaselessKey(text.trim().replace(/^@+/, ""));
  }
}

function toPath(text: string, baseDirectory: string): string {
  return text.startsWith("file:") ? uriToPath(text) : resolve(baseDirectory, text);
}
