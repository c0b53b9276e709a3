import { mapIncremental } from "../../compiler/base/mod.ts";
import type { DataFile, Template } from "../../compiler/model/mod.ts";
import type { Client } from "../protocol/client.ts";

/** Maps the nodes of open documents. A result is reused until its node or the template changes. */
export class NodeCache<Result> {
  readonly #mappings = new Map<
    string,
    { template: Template; inputs: DataFile["tree"]["nodes"]; outputs: Result[] }
  >();

  constructor(private readonly client: Client) {}

  /** The result of `compute` must not depend on the position of the node at `index`. */
  mapNodes(
    { tree: { file, nodes }, template }: DataFile,
    compute: (index: number) => Result,
  ): readonly Result[] {
    const previous = this.#mappings.get(file.path);
    const outputs = mapIncremental(
      nodes,
      previous?.template === template ? previous : undefined,
      (_, index) => compute(index),
    );
    for (const path of this.#mappings.keys()) if (!this.client.getDocument(path)) this.#mappings.delete(path);
    this.#mappings.set(file.path, { template, inputs: nodes, outputs });
    return outputs;
  }
}
