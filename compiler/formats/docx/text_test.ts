import assert from "node:assert/strict";
import { createDocx, createTestZip } from "../../../testdata/support/refi_qda.ts";
import { extractDocxText } from "./text.ts";

const createRun = (text: string) => `<w:r><w:t>${text}</w:t></w:r>`;

Deno.test("extractDocxText() returns paragraphs, breaks, tabs and table cells in order", async () => {
  const body = `<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>
      <w:r><w:t>Ana</w:t><w:tab/><w:t>0:01</w:t><w:br/><w:t> a &amp; b</w:t></w:r></w:p>
    <w:p/>
    <w:tbl><w:tr><w:tc><w:p><w:hyperlink>${createRun("Cell")}</w:hyperlink></w:p></w:tc></w:tr></w:tbl>`;
  assert.equal(await extractDocxText(createDocx(body)), "Ana\t0:01\n a & b\n\nCell\n");
});

Deno.test("extractDocxText() accepts tracked changes, omits field codes and appends each text box once", async () => {
  const textBox = `<w:txbxContent><w:p>${createRun("Box")}</w:p></w:txbxContent>`;
  const body = `<w:p><w:del><w:r><w:delText>old</w:delText><w:br/></w:r></w:del>
    <w:moveFrom>${createRun("moved")}</w:moveFrom><w:r><w:instrText>PAGE</w:instrText></w:r>
    <mc:Choice>${textBox}</mc:Choice><mc:Fallback>${textBox}</mc:Fallback><w:ins>${
    createRun("new")
  }</w:ins></w:p>`;
  assert.equal(await extractDocxText(createDocx(body)), "new\nBox\n");
});

Deno.test("extractDocxText() rejects a file that is not a DOCX document", async () => {
  for (const bytes of [new Uint8Array(40), createTestZip({ "content.xml": "<a/>" })]) {
    await assert.rejects(extractDocxText(bytes), /not a DOCX document/);
  }
});
