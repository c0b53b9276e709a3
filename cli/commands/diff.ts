import { diffProjects } from "../../compiler/mod.ts";
import { defineCommand, EXIT_STATUS } from "../args/command.ts";
import { DIFF_RENDERERS } from "../render/project_diff.ts";
import { getStdoutRenderOptions } from "../render/render_options.ts";
import { logMessage } from "../terminal/log.ts";
import { printChunks } from "../terminal/terminal.ts";
import { createTransactionOptions } from "../terminal/transaction_options.ts";

export default defineCommand({
  operands: "OLD NEW",
  arity: [2, 2],
  description: {
    en:
      "Compares two projects, folders or files: the excerpts, sources and concepts that changed, and each " +
      "code's count. Layout, order and comments are no change. After `synesis init --git`, " +
      "`git difftool --dir-diff --tool synesis` compares commits.",
    pt:
      "Compara dois projetos, pastas ou arquivos: os trechos, fontes e conceitos que mudaram, e a contagem de " +
      "cada código. Formatação, ordem e comentários não são mudança. Depois de `synesis init --git`, " +
      "`git difftool --dir-diff --tool synesis` compara commits.",
  },
  options: {
    format: {
      choices: ["text", "markdown", "json"],
      description: {
        en: "The format of the report; the default is text",
        pt: "O formato do relatório; o padrão é text",
      },
    },
    force: {
      description: {
        en: "Compare even if a file is unreadable or has a syntax error",
        pt: "Compara mesmo que um arquivo seja ilegível ou tenha erro de sintaxe",
      },
    },
    project: {
      value: "PATH",
      description: {
        en: "The project whose template applies, if OLD and NEW are not whole projects",
        pt: "O projeto cujo template se aplica, se OLD e NEW não forem projetos inteiros",
      },
    },
  },
  examples: ["synesis diff ../last-week .", "synesis diff old.syn annotations.syn --format markdown"],
  async run({ operands: [oldPath, newPath], options: { format = "text", force, project }, language }) {
    const diff = await diffProjects(oldPath, newPath, {
      ...createTransactionOptions(language),
      language,
      force,
      project,
    });
    for (const warning of diff.warnings) logMessage("warning", warning, language);
    printChunks(DIFF_RENDERERS[format](diff, getStdoutRenderOptions(language)));
    return EXIT_STATUS.success;
  },
});
