// Usage: node start_server.cjs SETTINGS_FILE DOCUMENT
// Starts the server as the VS Code extension does, without a shell, and opens DOCUMENT with a mistyped code that
// is not on disk. Prints the first diagnostics as JSON.
const { spawn } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { dirname } = require("node:path");
const process = require("node:process");
const { Buffer } = require("node:buffer");
const { pathToFileURL } = require("node:url");

const [settingsPath, documentPath] = process.argv.slice(2);
const settings = JSON.parse(readFileSync(settingsPath, "utf8"));
const args = [...settings["synesisExplorer.lsp.args"], "--stdio"];
const server = spawn(settings["synesisExplorer.lsp.pythonPath"], args, {
  stdio: ["pipe", "pipe", "inherit"],
});
server.on("exit", () => process.exit(1));

/** VS Code lowercases the drive letter and escapes its colon. */
function toUri(path) {
  return pathToFileURL(path).href.replace(/\/([A-Z]):/, (_, drive) => `/${drive.toLowerCase()}%3A`);
}

function sendMessage(message) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

function handleMessage({ id, method, params }) {
  if (id === 1 && !method) {
    const text = readFileSync(documentPath, "utf8").replace("code: Cycling", "code: Cyclnig");
    const textDocument = { uri: toUri(documentPath), languageId: "synesis", version: 1, text };
    sendMessage({ method: "initialized", params: {} });
    sendMessage({ method: "textDocument/didOpen", params: { textDocument } });
  } else if (method === "textDocument/publishDiagnostics" && params.diagnostics.length > 0) {
    const codes = params.diagnostics.map(({ code }) => code);
    console.log(JSON.stringify({ isSameUri: params.uri === toUri(documentPath), codes }));
    server.kill();
    process.exit(0);
  }
}

let buffer = Buffer.alloc(0);
server.stdout.on("data", (chunk) => {
  buffer = Buffer.concat([buffer, chunk]);
  for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(buffer.toString("latin1")));) {
    const end = header[0].length + Number(header[1]);
    if (buffer.length < end) return;
    handleMessage(JSON.parse(buffer.subarray(header[0].length, end)));
    buffer = buffer.subarray(end);
  }
});
const rootUri = toUri(dirname(documentPath));
sendMessage({ id: 1, method: "initialize", params: { processId: process.pid, rootUri, capabilities: {} } });
