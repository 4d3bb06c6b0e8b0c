"""Lays out what Python finds in the browser, and packs it into a few files."""

import json
import shutil
import subprocess
import zipfile
from collections.abc import Iterable
from pathlib import Path

from steps import PROJECT

from web.downloads import tool, toolchain

MOUNT = "/lib/python3.14/site-packages"
# What the game never imports or opens, as patterns.
UNUSED = """**/__pycache__ **/tests **/*.pyi **/*.pxd **/meson.build *.dist-info
    numpy/f2py numpy/polynomial numpy/testing numpy/fft numpy/_pyinstaller numpy/_core/include
    numpy/_core/lib numpy/_core/_*_tests* numpy/_core/_simd* numpy/linalg/lapack_lite*
    numpy/random/lib numpy/random/_examples pydantic/v1 pydantic/mypy.py pygame/__[bp]*
    nnsim/_assets/languages/*.po nnsim/_assets/languages/*.md
    pygame/*.ic* markupsafe/_speedups* xlsxwriter-*.data pygame/*_mac.bmp clevercsv/console
    packaging/licenses packaging/metadata.py packaging/pylock.py packaging/tags.py"""
TYPEFACES = ("SourceSansPro-Regular.ttf", "SourceSansPro-Semibold.ttf")
UNUSED_STANDARD = """_pyrepl bdb.py configparser.py doctest.py ftplib.py imaplib.py mailbox.py
    multiprocessing optparse.py pdb.py pickletools.py poplib.py pydoc.py smtplib.py tarfile.py
    unittest wsgiref xmlrpc http/cookie*.py http/server.py modulefinder.py plistlib.py pstats.py
    trace.py _pydatetime.py _pyio.py"""


def lay_out(folder: Path, wheels: Iterable[Path] = (), packages: Iterable[Path] = ()) -> Path:
    for wheel in wheels:
        shutil.unpack_archive(wheel, folder, "zip")
    for package in packages:
        shutil.copytree(package, folder / package.name)
    return folder


def lay_out_game(folder: Path) -> Path:
    lay_out(folder, packages=[PROJECT / "nnsim"])
    shutil.copytree(PROJECT / "assets", folder / "nnsim/_assets")
    return folder


def bundle(folder: Path) -> bytes:
    """Gzipped: a line of JSON with each file's name and size, then the files one after another."""
    _remove(folder, UNUSED)
    for face in folder.glob("font_source_sans_pro/files/*"):
        if face.name not in TYPEFACES:
            face.unlink()
    files = _as_bytecode(folder, MOUNT)
    index = [(file.relative_to(folder).as_posix(), file.stat().st_size) for file in files]
    return packed(b"".join([json.dumps(index).encode(), b"\n", *map(Path.read_bytes, files)]))


def standard_library(original: Path, folder: Path) -> bytes:
    """Pyodide's comes as source, which every start would have to compile."""
    shutil.unpack_archive(original, folder)
    _remove(folder, UNUSED_STANDARD)
    target = folder.with_suffix(".zip")
    with zipfile.ZipFile(target, "w") as archive:
        for file in _as_bytecode(folder, "/lib/python314.zip"):
            archive.writestr(
                zipfile.ZipInfo(file.relative_to(folder).as_posix()), file.read_bytes()
            )
    return packed(target.read_bytes())


def packed(data: bytes) -> bytes:
    """Gzipped here, since many servers would not. This tool packs a little tighter."""
    command = [str(toolchain() / "bin/libdeflate-gzip"), "-12"]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def _remove(folder: Path, patterns: str) -> None:
    for pattern in patterns.split():
        for path in list(folder.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def _as_bytecode(folder: Path, mount: str) -> list[Path]:
    """Returns all the files that are left."""
    options = ["-q", "-b", "-o2", "--invalidation-mode=unchecked-hash", "-d", mount]
    tool("python", "-Xno_debug_ranges", "-m", "compileall", *options, folder)
    for source in list(folder.rglob("*.py")):
        source.unlink()
    return sorted(file for file in folder.rglob("*") if file.is_file())
