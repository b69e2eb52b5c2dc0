// Compiles a folder's Python files with Pyodide itself, since only its Python makes bytecode that
// it can load. Usage: node compile.mjs PYODIDE_URL FOLDER

const [pyodideUrl, root] = Reflect.get(globalThis, "process").argv.slice(-2);
const { loadPyodide } = await import(pyodideUrl);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/files", root);
pyodide.runPython(`
import pathlib, py_compile

for path in sorted(pathlib.Path("/files").rglob("*.py")):
    name = path.relative_to("/files")
    # Docstrings are a fifth of the download. Pyodide reads its own, and our asserts stay.
    whole = {"grader", "pyodide", "_pyodide"} & set(name.parts)
    py_compile.compile(
        path, f"{path}c", name, doraise=True, optimize=0 if whole else 2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    path.unlink()
`);
