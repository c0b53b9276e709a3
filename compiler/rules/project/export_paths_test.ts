import { testConformanceSpans } from "../../../testdata/support/diagnostics.ts";

testConformanceSpans({
  "next-export-output-confined": ["..\\commute.json", "./out/commute.json", ".git/config", "Commute.synt"],
});
