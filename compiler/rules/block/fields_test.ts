import { testItemErrors } from "../../../testdata/support/diagnostics.ts";

testItemErrors([
  ["  qoute: x\nEND ITEM", "4 E022 qoute", "  quote: x\nEND ITEM"],
  ["  code: <TODO>\n  mood: <TODO>\nEND ITEM", "4 X014 <TODO>"],
]);
