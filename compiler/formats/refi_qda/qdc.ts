/** `export --qdc`: a REFI-QDA codebook. */

import { SynesisError } from "../../base/errors.ts";
import type { Export, ExportJob } from "../exporter.ts";
import { exportCodes } from "./export_codes.ts";
import { ExportNames } from "./export_names.ts";
import { LossReport } from "./loss_report.ts";
import { formatCodebook } from "./write_xml.ts";

export default function exportQdc({ project, target }: ExportJob): Export {
  const lossReport = new LossReport();
  const codebook = exportCodes(project, new ExportNames(project), lossReport);
  if (codebook.codes.length === 0) {
    throw new SynesisError("export-rejected", {
      en: "A REFI-QDA codebook needs at least one code, and the project has none",
      pt: "Um livro de códigos REFI-QDA precisa de ao menos um código, e o projeto não tem nenhum",
    });
  }
  return {
    files: new Map([[target, formatCodebook(codebook, lossReport)]]),
    notes: lossReport.formatMessages(),
  };
}
