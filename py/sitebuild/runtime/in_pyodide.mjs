// Runs a Python file in Pyodide under Node: node in_pyodide.mjs SCRIPT [NAME=FOLDER ...], each folder seen as /NAME.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, ...mounts] = process.argv.slice(2);
// The columns that a traceback could underline are a fifth of compressed bytecode.
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" } });
for (const mount of mounts) {
  const split = mount.indexOf("=");
  pyodide.mountNodeFS(`/${mount.slice(0, split)}`, mount.slice(split + 1));
}
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
