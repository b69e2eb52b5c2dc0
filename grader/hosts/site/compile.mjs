// Compiles a folder's Python files with Pyodide itself, since only its Python makes bytecode that
// it can load. Usage: node compile.mjs PYODIDE_URL FOLDER IMPORTS
// It prints the modules that Pyodide starts with, and those that it has after running IMPORTS.

const [pyodideUrl, root, imports] = Reflect.get(globalThis, "process").argv.slice(-3);
const { loadPyodide } = await import(pyodideUrl);
// The columns that a traceback would underline are a tenth of the download.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/files", root);
const modules = pyodide.runPython(`
import sys
at_start = list(sys.modules)
import json, pathlib, py_compile

for path in sorted(pathlib.Path("/files").rglob("*.py")):
    name = path.relative_to("/files")
    # Docstrings are a fifth of the download. Pyodide reads its own, and our asserts stay.
    whole = {"grader", "pyodide", "_pyodide"} & set(name.parts)
    py_compile.compile(
        path, f"{path}c", name, doraise=True, optimize=0 if whole else 2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    path.unlink()

sys.path.append("/files")
${imports}
json.dumps([at_start, list(sys.modules)])
`);
console.log(modules);
