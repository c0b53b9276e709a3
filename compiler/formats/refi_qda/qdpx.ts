/** `export --qdpx`: a REFI-QDA project. */

import type { Export, ExportJob } from "../exporter.ts";
import { createZip } from "../zip.ts";
import { buildRefiProject } from "./export_project.ts";
import { LossReport } from "./loss_report.ts";
import { hasAstralCharacters } from "./offsets.ts";
import { generateArchiveEntries } from "./write_xml.ts";

export default async function exportQdpx(
  { project, target, withTranscripts = false, offsets }: ExportJob,
): Promise<Export> {
  const lossReport = new LossReport();
  const refiProject = buildRefiProject(project, withTranscripts, lossReport);
  if (!offsets) {
    lossReport.add(
      "astralText",
      refiProject.sources.filter(({ text }) => hasAstralCharacters(text)).length,
    );
  }
  const archive = await createZip(generateArchiveEntries(refiProject, offsets ?? "codepoints", lossReport));
  return { files: new Map([[target, archive]]), notes: lossReport.formatMessages() };
}
