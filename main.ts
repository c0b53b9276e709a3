import "./cli/deno_version.ts";
import { runProgram } from "./cli/run.ts";

Deno.exit(await runProgram(Deno.args));
