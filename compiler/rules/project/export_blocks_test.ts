import { testConformanceSpans } from "../../../testdata/support/diagnostics.ts";

testConformanceSpans({
  "next-export-format": ["CNA", "JASON"],
  "next-export-map-kind": ["MAP quote TO INPUT"],
  "next-export-names": ["Draft", "EXPORT JSON", "skos"],
  "next-export-property-missing": ["EXPORT JSON", "OUTPUT"],
  "next-export-property-repeated": ["output"],
  "next-export-property-unknown": ["LANGUAGE"],
});
