import { resolve, SynesisError } from "../../../compiler/base/mod.ts";
import { getFileKind } from "../../../compiler/syntax/mod.ts";
import { DISK } from "../../../compiler/vfs/mod.ts";
import { assertExists, createCheckResult, isSuccessful, Workspace } from "../../../compiler/workspace/mod.ts";
import { defineCommand, EXIT_STATUS } from "../../args/command.ts";
import { toSanitizedPath } from "../../render/paths.ts";
import { formatCheckReport } from "../../render/report.ts";
import { createColorizer, printLine } from "../../terminal/terminal.ts";

export default defineCommand({
  operands: "FILE",
  arity: [1, 1],
  description: {
    en: "Checks one template by itself, and ends with OK if it has no errors. " +
      "`synesis check FILE` also checks the projects that use it.",
    pt: "Verifica um template sozinho e termina com OK se ele não tem erros. " +
      "`synesis check FILE` verifica também os projetos que o usam.",
  },
  options: {},
  examples: ["synesis validate-template template.synt"],
  run({ operands: [path], language }) {
    assertExists(DISK, path);
    if (getFileKind(path) !== "TEMPLATE") {
      throw new SynesisError("invalid-argument", {
        en: `${toSanitizedPath(path)} is not a template: its name does not end in .synt`,
        pt: `${toSanitizedPath(path)} não é um template: seu nome não termina em .synt`,
      });
    }
    const checkResult = createCheckResult([new Workspace().getSnapshot(resolve(path))]);
    if (checkResult.diagnostics.length > 0) {
      printLine(formatCheckReport(checkResult, language, createColorizer(Deno.stdout)));
    }
    if (!isSuccessful(checkResult)) return EXIT_STATUS.failure;
    printLine("OK");
    return EXIT_STATUS.success;
  },
});
