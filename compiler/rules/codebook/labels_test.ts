import { testConformanceSpans } from "../../../testdata/support/diagnostics.ts";

testConformanceSpans({
  "next-label-is-concept": ["metro"],
  "next-label-is-no-code": ["cycle"],
  "next-label-preferred": ["streetcar"],
  "next-label-shared": ["Light  Rail"],
  "next-label-two-roles": ["Streetcar"],
});
