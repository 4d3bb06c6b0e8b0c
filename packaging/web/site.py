"""Puts the site together.

Its two large parts lie in folders that are named by their content. So a browser may keep them for
good, and a new release of the game does not make it fetch Python again.
"""

import hashlib
import json
import re
import shutil
from importlib.metadata import distributions
from pathlib import Path
from string import Template

import licences
from steps import PROJECT, VERSION, BuildFailed, say

from web import bundles, page_texts
from web.compiling import compiled
from web.downloads import CACHE, PINS, digest, fetch, scratch_folder, toolchain

HERE = Path(__file__).parent
PAGE = HERE / "page"
WORKER = "service-worker.js"
PART = re.compile(r"(runtime|game)-[0-9a-f]{12}")
# In the folder of the sources.
SOURCE_LICENCES = {
    "pygame-ce": ["pygame_ce/docs/LGPL.txt", "pygame_ce/docs/licenses/LICENSE.sdl_gfx.txt"],
    "SDL": ["SDL2/LICENSE.txt", "SDL2/src/video/yuv2rgb/LICENSE"],
    "SDL_image": ["SDL2_image/LICENSE.txt"],
    "SDL_mixer": ["SDL2_mixer/LICENSE.txt"],
    "SDL_ttf": ["SDL2_ttf/LICENSE.txt"],
    "FreeType": ["freetype/docs/FTL.TXT"],
    "regex": ["regex/LICENSE.txt"],
    "clevercsv": ["clevercsv/LICENSE"],
}


def build_site(out: Path) -> None:
    """Other files in `out`, such as a teacher's packs, are left alone."""
    if (out / "index.html").exists() and not (out / WORKER).exists():
        raise BuildFailed(f"{out} holds another site's index.html. Choose another folder.")
    runtime = _runtime()
    say("Packing the game")
    with scratch_folder() as scratch:
        game = scratch / "game"
        shutil.copytree(PAGE / "scripts", game)
        (game / "texts.js").write_text(page_texts.script())
        (game / "game.data").write_bytes(bundles.bundle(bundles.lay_out_game(scratch / "files")))
        parts = {"runtime": _place(runtime / "runtime", out), "game": _place(game, out)}
    shutil.copy(PAGE / "manifest.json", out)
    shutil.copy(PROJECT / "assets/icon.png", out)
    shutil.copy(runtime / "licences.txt", out)
    shutil.copytree(PROJECT / "assets/samples", out / "samples", dirs_exist_ok=True)

    sizes = {
        file.relative_to(out).as_posix(): file.stat().st_size
        for part in parts.values()
        for file in sorted((out / part).iterdir())
    }
    values = parts | {"version": VERSION, "sizes": json.dumps(sizes)}
    page = Template((PAGE / "index.html").read_text("utf-8")).substitute(values)
    (out / "index.html").write_text(page, "utf-8")
    worker = Template((PAGE / WORKER).read_text("utf-8"))
    (out / WORKER).write_text(worker.safe_substitute(values, release=digest(page)), "utf-8")
    for old in out.iterdir():
        if PART.fullmatch(old.name) and old.name not in parts.values():
            shutil.rmtree(old)
    say(f"The site is in {out}. Try it: python -m http.server --bind 127.0.0.1 -d {out}")


def _place(folder: Path, out: Path) -> str:
    contents = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(folder.iterdir()))))
    name = f"{folder.name}-{contents.hexdigest()[:12]}"
    shutil.copytree(folder, out / name, dirs_exist_ok=True)
    return name


def unpack_pyodide(folder: Path) -> Path:
    shutil.unpack_archive(fetch("runtime")[0], folder)
    return folder / "package"


def _runtime() -> Path:
    """A folder with Python and the libraries in `runtime`, and their licences."""
    sources = compiled()
    done = (
        CACHE / f"runtime-{digest(PINS, sources, *map(Path.read_text, sorted(HERE.glob('*.py'))))}"
    )
    if done.exists():
        return done
    with scratch_folder() as scratch:
        pyodide, built = unpack_pyodide(scratch), sources / "built"
        libraries = bundles.lay_out(scratch / "libraries", fetch("libraries"), [built / "pygame"])
        readers = bundles.lay_out(
            scratch / "readers", fetch("readers"), [built / "regex", built / "clevercsv"]
        )
        say("Packing Python and the libraries")
        notices = _licences([libraries, readers], sources)
        files = {
            # Some servers do not know .mjs for a script.
            "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
            "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
            "python.data": bundles.packed((pyodide / "pyodide.asm.wasm").read_bytes()),
            "standard.data": bundles.standard_library(pyodide / "python_stdlib.zip", scratch / "s"),
            "libraries.data": bundles.bundle(libraries),
            "readers.data": bundles.bundle(readers),
        }
        (scratch / "done/runtime").mkdir(parents=True)
        for name, content in files.items():
            (scratch / "done/runtime" / name).write_bytes(content)
        (scratch / "done/licences.txt").write_text(notices, "utf-8")
        (scratch / "done").rename(done)
    return done


def _licences(folders: list[Path], sources: Path) -> str:
    found = {
        name: licences.texts_in(sources / file for file in files)
        for name, files in SOURCE_LICENCES.items()
    }
    for distribution in distributions(path=list(map(str, folders))):
        found |= licences.of_distribution(distribution)
    tools = toolchain()
    found["Python"] = licences.texts_in([tools / "lib/python3.14/LICENSE.txt"])
    found["Emscripten"] = licences.texts_in(
        [
            *tools.glob("lib/emscripten*/LICENSE"),
            *tools.glob("lib/emscripten*/system/lib/libc/musl/COPYRIGHT"),
        ]
    )
    found["Pyodide"] = (
        "Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n"
        "It is used unchanged. Its source is at https://github.com/pyodide/pyodide"
    )
    found["pygame-ce"] = (
        "This pygame-ce is built from its published source, with the small changes\n"
        f"listed in packaging/web/compiling.py of NNSim's source.\n\n{found['pygame-ce']}"
    )
    return licences.all_in_one(found)
