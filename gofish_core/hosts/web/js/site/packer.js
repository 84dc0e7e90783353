// Runs packer.py in Pyodide, under Node, in the folder where a site is being built.

import { readFileSync } from "node:fs";
// biome-ignore lint/correctness/noUnresolvedImports: the build puts it beside this file.
import { loadPyodide } from "./pyodide.mjs";

try {
  // The columns of each instruction, which only tracebacks show, are a fifth of packed bytecode.
  const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
  pyodide.mountNodeFS("/build", process.cwd());
  pyodide.mountNodeFS("/cache", process.argv[2]);
  pyodide.runPython(readFileSync("packer.py", "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
