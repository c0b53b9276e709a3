// The lower bound for a Deno program on a project: it only reads the files in `Deno.args`.
for (const path of Deno.args) Deno.readTextFileSync(path);
