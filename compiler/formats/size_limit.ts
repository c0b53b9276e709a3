import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";

/** Throws an error that names `fileName` if `byteCount`, the size of its content, exceeds `maxByteCount`. */
export function assertSizeLimit(byteCount: number, maxByteCount: number, fileName: string): void {
  if (byteCount <= maxByteCount) return;
  const limit = `${maxByteCount / 2 ** 20} MiB`;
  throw new SynesisError("limit-exceeded", {
    en: `The content of ${quoteText(fileName)} exceeds the limit of ${limit}. Split the file`,
    pt: `O conteúdo de ${quoteText(fileName)} excede o limite de ${limit}. Divida o arquivo`,
  });
}
