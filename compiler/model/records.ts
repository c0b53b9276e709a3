import { toCaselessKey } from "../syntax/names.ts";
import type { TextFile } from "../text/text_file.ts";
import { type DataValue, getKeyAtPath } from "./dataset.ts";
import type { Include } from "./manifest.ts";
import type { Template } from "./template.ts";

export interface RecordFile {
  readonly file: TextFile;
  readonly include: Include;
  readonly parsed: { readonly record: DataValue } | { readonly error: string };
}

/** Returns the dataset path of a record's key, or undefined if `template` has no `ON DATASET` field. */
export function getRecordKeyPath(template: Template): string | undefined {
  const fields = template.getFields("SOURCE").filter((spec) => spec.origin === "dataset");
  return (fields.find((spec) => spec.identifies) ?? fields[0])?.datasetPath;
}

/** The project's dataset: one record for each TOML file. */
export class Records {
  /** By source key. The first file with a key wins. */
  readonly byKey = new Map<string, DataValue>();
  #areAllKeyed = true;

  constructor(
    readonly files: readonly RecordFile[],
    readonly keyPath: string,
    readonly isFullyRead: boolean,
  ) {
    for (const file of files) {
      const key = this.getRecordKey(file);
      this.#areAllKeyed &&= key !== undefined;
      if (key !== undefined && "record" in file.parsed && !this.byKey.has(key)) {
        this.byKey.set(key, file.parsed.record);
      }
    }
  }

  /** Whether every file was read and has a key. */
  get isComplete(): boolean {
    return this.isFullyRead && this.#areAllKeyed;
  }

  /** Returns false if an invalid file, reported separately, may contain the record for `key`. */
  isKeyLookupReliable(key: string): boolean {
    return this.byKey.has(key) || this.isComplete;
  }

  getRecordKey({ parsed }: RecordFile): string | undefined {
    const key = "record" in parsed ? getKeyAtPath(parsed.record, this.keyPath) : undefined;
    return key && toCaselessKey(key);
  }
}
