"""Runs the tests on the site's own Python and libraries, under Node.

python packaging/test_wasm.py SITE [PYTEST ARGUMENTS]
"""

import os
import subprocess
import sys
from pathlib import Path

from steps import PROJECT
from web.bundles import lay_out
from web.downloads import fetch, scratch_folder, toolchain
from web.site import unpack_pyodide


def main(site: Path, arguments: list[str]) -> int:
    with scratch_folder() as scratch:
        unpack_pyodide(scratch)  # with all of the standard library, which pytest needs
        lay_out(scratch / "tools", fetch("tests"))
        script = Path(__file__).parent / "web/run_tests.mjs"
        command = [toolchain() / "bin/node", script, scratch, next(site.glob("runtime-*")), PROJECT]
        shares = 1 if arguments else os.cpu_count() or 1
        runs = [
            subprocess.Popen([*command, f"{share}/{shares}", *arguments]) for share in range(shares)
        ]
        return max([abs(run.wait()) for run in runs])


if __name__ == "__main__":
    raise SystemExit(main(Path(sys.argv[1]).absolute(), sys.argv[2:]) if sys.argv[1:] else __doc__)
