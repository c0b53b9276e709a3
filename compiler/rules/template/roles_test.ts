import { testConformanceSpans } from "../../../testdata/support/diagnostics.ts";

testConformanceSpans({
  "next-role-incomplete": ["label"],
  "next-role-required-hierarchy": ["kind_of"],
  "next-role-reserved": ["DIVISION EXCLUSIVE"],
  "next-role-reserved-name": ["Location", "description"],
  "next-role-scope": ["NOTE USAGE"],
  "next-role-second": ["ROLE HIERARCHY KIND"],
  "next-role-taken": ["LABEL PREFERRED"],
  "next-role-type": ["TEXT"],
  "next-role-unknown": ["Note Definitoin"],
});
