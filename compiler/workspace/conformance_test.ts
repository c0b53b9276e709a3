import assert from "node:assert/strict";
import { formatCaseDiagnostic, loadConformanceCases } from "../../testdata/support/cases.ts";
import { createDiskFixture } from "../../testdata/support/fixture.ts";
import { computeStatistics } from "../analysis/statistics.ts";
import { getRelativePath } from "../base/paths.ts";
import { getDiagnosticCode, renderDiagnostic } from "../rules/diagnostic.ts";
import { createCheckResult } from "./check_result.ts";
import { Workspace } from "./workspace.ts";

for (const { name, files, projects, untilPhase, diagnostics, stats } of loadConformanceCases()) {
  Deno.test(`conformance: ${name}`, () => {
    using directory = createDiskFixture(files);
    const workspace = new Workspace({ untilPhase });
    const snapshots = projects.map((project) => workspace.getSnapshot(directory.path(project)));
    const checkResult = createCheckResult(snapshots, { linked: projects.length > 1 });

    const labels = checkResult.diagnostics.map(({ diagnostic: it }) =>
      formatCaseDiagnostic(
        getRelativePath(directory.root, it.file.path),
        it.file.getPosition(it.start).line + 1,
        getDiagnosticCode(it),
        it.rule.severity,
      )
    );
    assert.deepEqual(labels.sort(), diagnostics);
    for (const [key, count] of stats) assert.equal(computeStatistics(checkResult.projects)[key], count, key);
    for (const { diagnostic, project } of checkResult.diagnostics) {
      const [en, pt] = ["en", "pt"].map((language) => renderDiagnostic(diagnostic, project, language));
      assert.notEqual(en.message, pt.message);
      assert.doesNotMatch(JSON.stringify([en, pt]), /undefined|\[object/);
    }
  });
}
