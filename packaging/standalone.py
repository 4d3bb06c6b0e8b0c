"""Builds the stand-alone folder with PyInstaller, for the kind of computer that it runs on."""

import platform
import shutil
import sys
import sysconfig
import tomllib
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import licences
from steps import PROJECT, VERSION, BuildFailed, run, say

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
BUILD_TOOLS = ("pyinstaller", "pillow")  # Pillow turns the icon into each system's kind
LICENCES = "licences.txt"


def build_app(out: Path) -> None:
    folder = out / "nnsim"
    if folder.exists() and not (folder / LICENCES).exists():
        raise BuildFailed(f"{folder} is there already, and is no earlier build. Choose another.")
    needed = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
    try:
        for tool in BUILD_TOOLS:
            distribution(tool)
        notices = _licences(needed)
    except PackageNotFoundError as missing:
        raise BuildFailed(
            f'This build needs {missing.name}. Get it with: pip install ".[app]"'
        ) from None
    say("Running PyInstaller, which takes a minute or two")
    with TemporaryDirectory() as name:
        work, spec = Path(name), Path(__file__).with_name("nnsim.spec")
        options = ["--noconfirm", "--workpath", work / "build", "--distpath", work / "dist"]
        run(sys.executable, "-m", "PyInstaller", *options, spec)
        made = work / "dist/nnsim"
        if SYSTEM == "macos":  # there the program is a bundle, which the folder only holds
            shutil.rmtree(made)
            made.mkdir()
            (work / "dist/NNSim.app").rename(made / "NNSim.app")
            (made / "nnsim").symlink_to("NNSim.app/Contents/MacOS/nnsim")
        elif SYSTEM == "linux":  # its programs hold no icon, so a launcher needs the file
            shutil.copy(PROJECT / "assets/icon.png", made)
        (made / LICENCES).write_text(notices, "utf-8")
        _renew(made, folder)
        archive = _zip(made, out / f"nnsim-{VERSION}-{SYSTEM}-{platform.machine().lower()}.zip")
    say(f"The folder is {folder}, and its zip is {archive}")


def _renew(made: Path, folder: Path) -> None:
    """Replaces what an earlier build made, and leaves anything else that lies there."""
    for part in made.iterdir():
        old = folder / part.name
        shutil.rmtree(old) if old.is_dir() else old.unlink(missing_ok=True)
    shutil.copytree(made, folder, symlinks=True, dirs_exist_ok=True)


def _zip(folder: Path, archive: Path) -> Path:
    archive.unlink(missing_ok=True)
    if SYSTEM == "macos":  # Python's zips lose the links that a bundle's signature covers
        run("ditto", "-c", "-k", "--keepParent", folder, archive)
    else:
        shutil.make_archive(str(archive.with_suffix("")), "zip", folder.parent, folder.name)
    return archive


def _licences(requirements: list[str]) -> str:
    from packaging.requirements import Requirement  # PyInstaller needs it too

    found: dict[str, str] = {}
    waiting = list(requirements)
    while waiting:
        wanted = Requirement(waiting.pop())
        if not wanted.marker or wanted.marker.evaluate({"extra": ""}):
            package = distribution(wanted.name)
            found |= licences.of_distribution(package)
            waiting += package.requires or ()
    found |= licences.of_distribution(distribution("pyinstaller"))  # for its small starter program
    places = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    found["Python"] = licences.texts_in(f for place in places for f in place.glob("LICENSE*.txt"))
    return licences.all_in_one(found)
