/** A result that is already JSON text, which the transport sends unchanged. */
export class SerializedJson<Value> {
  constructor(readonly text: string) {}

  toJSON(): Value {
    return JSON.parse(this.text);
  }
}
