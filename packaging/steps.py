"""What both builds need: the project's place, other programs, and a way to give up."""

import os
import runpy
import shutil
import subprocess
from pathlib import Path

PROJECT = Path(__file__).absolute().parent.parent
VERSION: str = runpy.run_path(str(PROJECT / "nnsim/__init__.py"))["__version__"]


class BuildFailed(Exception):
    """Its message says what is wrong, and what to do."""


def say(doing: str) -> None:
    print(doing, flush=True)


def require(tool: str, how_to_get_it: str) -> str:
    if found := shutil.which(tool):
        return found
    raise BuildFailed(f"This build needs {tool}, which is not on the PATH. {how_to_get_it}")


def run(*command: object, folder: Path | None = None, first_on_path: Path | None = None) -> str:
    """Returns what the program printed, which is shown only if it fails."""
    words, environment = [str(word) for word in command], dict(os.environ)
    if first_on_path:
        environment["PATH"] = f"{first_on_path}{os.pathsep}{environment['PATH']}"
    done = subprocess.run(
        words, cwd=folder, env=environment, input="", capture_output=True, errors="replace"
    )
    if done.returncode:
        raise BuildFailed(
            f"{' '.join(words)[:300]} failed:\n{done.stdout[-1500:]}{done.stderr[-3000:]}"
        )
    return done.stdout
