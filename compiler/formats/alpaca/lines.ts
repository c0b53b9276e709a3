export interface AlpacaRecord {
  readonly instruction: string;
  readonly input: string;
  readonly output: string;
}

/** Yields one JSON line per record, with trimmed members. Skips duplicates and records with an empty output. */
export function* serializeAlpacaRecords(records: Iterable<AlpacaRecord>): Generator<string> {
  // Nested maps reference the project's strings, whereas a concatenated key would copy them.
  const seen = new Map<string, Map<string, Set<string>>>();
  for (const record of records) {
    const [instruction, input, output] = [
      record.instruction.trim(),
      record.input.trim(),
      record.output.trim(),
    ];
    const byInput = seen.get(instruction) ?? new Map<string, Set<string>>();
    const outputs = byInput.get(input) ?? new Set<string>();
    if (output === "" || outputs.has(output)) continue;
    seen.set(instruction, byInput.set(input, outputs.add(output)));
    yield `${JSON.stringify({ instruction, input, output })}\n`;
  }
}
