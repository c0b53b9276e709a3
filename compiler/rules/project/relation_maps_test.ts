import { testConformanceSpans } from "../../../testdata/support/diagnostics.ts";

testConformanceSpans({
  "next-skos-relation-ambiguous": ["FEEDS"],
  "next-skos-relation-repeated": ["FEEDS"],
  "next-skos-relation-target": ["HIERARCHY CAUSE"],
  "next-skos-relation-unknown": ["feeds"],
});
