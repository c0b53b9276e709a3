import { testConformanceSpans } from "../../../testdata/support/diagnostics.ts";

testConformanceSpans({
  "next-export-date": ["2026-02-30T09:00:00Z", "2026-03-01T09:00:00"],
  "next-skos-alias-label": ["preferred"],
  "next-skos-language": ["pt_BR"],
  "next-skos-min-sources": ["0"],
  "next-skos-namespace": ["https://example.org/commute"],
});
