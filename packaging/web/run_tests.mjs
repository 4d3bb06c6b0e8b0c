// Runs pytest under Pyodide, for packaging/test_wasm.py.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { install } from "./page/scripts/bundle.js";

const [scratch, runtime, project, share, ...options] = process.argv.slice(2);
const { loadPyodide } = await import(`${scratch}/package/pyodide.mjs`);
const python = await loadPyodide({ env: { NNSIM_TEST_SHARE: share, PYTHONDONTWRITEBYTECODE: "1" } });
for (const name of ["libraries", "readers"]) install(python, gunzipSync(readFileSync(`${runtime}/${name}.data`)));
python.mountNodeFS("/project", project);
python.mountNodeFS("/tools", `${scratch}/tools`);
python.setStdout({ batched: console.log }); // whole lines, as another share may be printing too
python.FS.chdir("/project");
python.runPython("import sys; sys.path.append('/tools')");
const words = ["-q", "-p", "no:cacheprovider", "--capture=sys", ...options];
process.exit(python.pyimport("builtins").int(python.pyimport("pytest").main(python.toPy(words))));
