"""Fetches the pinned tools and files, once. Each registry is reached through its usual client."""

import hashlib
import json
import os
import re
import shutil
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlretrieve

from steps import BuildFailed, require, run, say

PINS: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_name("pins.toml").read_text())
CACHE = Path(os.environ.get("NNSIM_BUILD_CACHE") or Path.home() / ".cache/nnsim-build").absolute()
DOWNLOADS = CACHE / "downloads"


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Beside the cache, so that what is finished can be moved there in one step."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=CACHE) as name:
        yield Path(name)


@cache
def toolchain() -> Path:
    """The folder with the compiler, Node, and a Python of the site's version."""
    folder = CACHE / f"tools-{digest(PINS['tools'])}"
    if not (folder / "checked").exists():
        micromamba = require(
            "micromamba", "Get it from https://mamba.readthedocs.io, for Linux on x86-64."
        )
        say("Fetching the compiler")
        shutil.rmtree(folder, ignore_errors=True)
        options = ["--root-prefix", CACHE / "mamba", "--override-channels", "-c", "conda-forge"]
        run(micromamba, "create", "--yes", "--prefix", folder, *options, *PINS["tools"])
        for package, wanted in PINS["tools"].items():
            record = folder / "conda-meta" / f"{package.replace('=', '-')}.json"
            _check(package, json.loads(record.read_text())["sha256"], wanted)
        (folder / "checked").touch()
    return folder


def tool(name: str, *arguments: object, folder: Path | None = None) -> str:
    programs = toolchain() / "bin"
    return run(programs / name, *arguments, folder=folder, first_on_path=programs)


def fetch(group: str) -> list[Path]:
    """The files of one table in pins.toml."""
    DOWNLOADS.mkdir(parents=True, exist_ok=True)
    for name, wanted in PINS[group].items():
        if not (DOWNLOADS / name).exists() or _sha256(DOWNLOADS / name) != wanted:
            say(f"Fetching {name}")
            get = _from_npm if name.endswith(".tgz") else _from_pypi
            with scratch_folder() as folder:
                (_from_debian if ".orig." in name else get)(name, folder)
                _check(name, _sha256(folder / name), wanted)
                (folder / name).replace(DOWNLOADS / name)
    return [DOWNLOADS / name for name in PINS[group]]


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _check(name: str, found: str, wanted: str) -> None:
    if found != wanted:
        raise BuildFailed(f"{name} is not the pinned file: its SHA-256 is {found}, not {wanted}.")


def _from_npm(name: str, folder: Path) -> None:
    tool("npm", "pack", "@".join(name.removesuffix(".tgz").rsplit("-", 1)), folder=folder)


def _from_pypi(name: str, folder: Path) -> None:
    # `pip download` would run a source package's build, so pip only says where the file is.
    listing = tool("python", "-m", "pip", "index", "versions", "-vv", name.split("-")[0])
    if not (link := re.search(rf"\w+://\S+/{re.escape(name)}", listing)):
        raise BuildFailed(f"The package index has no {name}. Put a copy in {DOWNLOADS}.")
    urlretrieve(link[0], folder / name)


def _from_debian(name: str, folder: Path) -> None:
    """From the mirror that this computer uses, with none of its settings changed."""
    advice = f"Build on Debian 12, as in a container, or put Debian's {name} in {DOWNLOADS}."
    apt = require("apt-get", advice)
    line = "deb-src $(REPO_URI) bookworm main"
    mirrors = run(apt, "indextargets", "--no-release-info", "--format", line, "Release: bookworm")
    if not mirrors:
        raise BuildFailed(f"This computer has no source of Debian 12's packages. {advice}")
    own = CACHE / "apt"
    (own / "lists/partial").mkdir(parents=True, exist_ok=True)
    (own / "sources.list").write_text(mirrors.splitlines()[0])
    settings = {
        "Dir::Etc::sourcelist": own / "sources.list",
        "Dir::Etc::sourceparts": "-",
        "Dir::State::lists": own / "lists",
        "Dir::Cache": own,
    }
    options = [f"-o{key}={value}" for key, value in settings.items()]
    run(apt, *options, "update")
    run(apt, *options, "source", "--download-only", name.split("_")[0], folder=folder)
