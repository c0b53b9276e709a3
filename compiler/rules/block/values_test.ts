import { testItemErrors } from "../../../testdata/support/diagnostics.ts";

testItemErrors([
  ["  effort: heavy\nEND ITEM", "4 E088 heavy", "  effort: 2\nEND ITEM"],
  ["  mood: 2,0\nEND ITEM", "4 E028 2,0", "  mood: 2.0\nEND ITEM"],
  ["  day: 2020-13-45\nEND ITEM", "4 X009 2020-13-45"],
]);
