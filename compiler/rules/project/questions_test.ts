import { testConformanceSpans } from "../../../testdata/support/diagnostics.ts";

testConformanceSpans({
  "next-question-empty": ["Q1:"],
  "next-question-id": ["Who takes the tram?", "third one"],
  "next-question-repeated": ["q1"],
});
