import { testConformanceSpans } from "../../../testdata/support/diagnostics.ts";

testConformanceSpans({
  "next-phase-field-unknown": ["cdoe"],
  "next-phase-name-repeated": ["First_Pass"],
  "next-phase-no-fields": ["PHASE ANNOTATIONS reading", "RULES"],
  "next-phase-output-missing": ["PHASE ONTOLOGY naming"],
  "next-phase-output-unwritable": ["other.syno"],
  "next-phase-property-repeated": ["FIELDS"],
  "next-phase-property-unknown": ["OUTPUT"],
});
