"""Compiles pygame-ce, regex and clevercsv, which have no WebAssembly wheels.

SDL gets only its dummy drivers: the page shows the pixels, plays the sounds and posts the events.
"""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from steps import BuildFailed, require, run, say

from web.downloads import CACHE, PINS, digest, fetch, scratch_folder, tool, toolchain

PYGAME_MODULE = Path(__file__).with_name("pygame_module.c")
ABI = ("-msimd128", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm")
FLAGS = (*ABI, "-O2", "-fPIC", "-fwrapv", "-fvisibility=hidden", "-w", "-DNDEBUG", "-DDECLSPEC=")
SDL_PARTS = """. atomic audio cpuinfo events file haptic hidapi joystick libm locale misc power
    render render/software sensor stdlib thread thread/generic timer timer/unix video
    video/yuv2rgb"""
FREETYPE_BASE = "base bbox bitmap debug glyph init mm stroke synth system"
FREETYPE_PARTS = {
    "truetype": "FT_Driver_ClassRec, tt_driver_class",
    "sfnt": "FT_Module_Class, sfnt_module_class",
    "psnames": "FT_Module_Class, psnames_module_class",
    "autofit": "FT_Module_Class, autofit_module_class",
    "smooth": "FT_Renderer_Class, ft_smooth_renderer_class",
    "raster": "FT_Renderer_Class, ft_raster1_renderer_class",
}
# Each is a file, a pattern, and what takes its place.
PATCHES = [
    # This Python's headers are for 64 bits.
    ("include/pyconfig.h", r"(OF_(LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)) 8", r"\1 4"),
    ("include/pyconfig.h", r"(ALIGNOF_MAX_ALIGN_T) 16", r"\1 8"),
    ("include/pyconfig.h", r"#define HAVE_(GCC_ASM_FOR|\w*UINT128_T).*", ""),
    ("SDL2/include/SDL_config_emscripten.h", r"#define SDL_\w+_(DISK|OGL|OPENGL).*", ""),
    ("SDL2/include/SDL_config_emscripten.h", r"#define SDL_(AUDIO_DRIVER|POWER)_EMSCRIPTEN.*", ""),
    ("SDL2/include/SDL_config_emscripten.h", r"(#define SDL_\w+)_(EMSCRIPTEN|DLOPEN)", r"\1_DUMMY"),
    # These two hold JavaScript for message boxes, and the page lets no text be run as a script.
    *(
        (f"SDL2/src/{name}.c", "__EMSCRIPTEN__", "NEVER")
        for name in ("SDL_assert", "video/SDL_video")
    ),
    # It would load pictures only from a path, and not from memory.
    ("pygame_ce/src_c/rwobject.c", r"#if __EMSCRIPTEN__(?=\s+SDL_RWops \*rw;)", "#if 0"),
    # Unregistered, pygame.freetype cannot find its own state.
    (
        "pygame_ce/src_c/base.c",
        r"PyModule_AddObjectRef\(pmod, alias, mod\);",
        r"\g<0> PyState_AddModule(mod, PyModule_GetDef(mod));",
    ),
    # A call with too few arguments is harmless on a processor, but fatal in WebAssembly.
    ("pygame_ce/src_c/window.c", r"(window_dealloc\(pgWindowObject \*self), [^)]+", r"\1"),
    *(
        (f"pygame_ce/src_c/{name}.c", r"defined\(__EMSCRIPTEN__\)", "0")
        for name in ("alphablit", "surface_fill", "transform")
    ),
]


def compiled() -> Path:
    """A folder with the three packages in `built`, and their sources beside it."""
    recipe = digest(PINS["tools"], PINS["sources"], *map(Path.read_text, _recipe_files()))
    done = CACHE / f"compiled-{recipe}"
    if not done.exists():
        with scratch_folder() as scratch:
            work = scratch / "work"
            _unpack(work)
            say("Compiling pygame-ce, regex and clevercsv, which takes a few minutes")
            _patch(work)
            _build(work)
            work.rename(done)
    return done


def _recipe_files() -> list[Path]:
    return [Path(__file__), PYGAME_MODULE]


def _unpack(work: Path) -> None:
    shutil.copytree(next(toolchain().glob("include/python3.*")), work / "include")
    for archive in fetch("sources"):
        run(require("tar", "Install your system's package tar."), "-xf", archive, "-C", work)
    for folder in list(work.glob("*-*")):
        folder.rename(work / folder.name.split("-")[0])  # without its version


def _patch(work: Path) -> None:
    for name, pattern, replacement in PATCHES:
        text, count = re.subn(pattern, replacement, (work / name).read_text())
        if not count:
            raise BuildFailed(f"The patch {pattern} no longer fits {name}.")
        (work / name).write_text(text)
    modules = "".join(f"FT_USE_MODULE({part})\n" for part in FREETYPE_PARTS.values())
    (work / "freetype/include/freetype/config/ftmodule.h").write_text(modules)


def _build(work: Path) -> None:
    def files(*patterns: str) -> list[Path]:
        return sorted({file for pattern in patterns for file in work.glob(pattern)})

    def objects(sources: list[Path], *flags: str) -> list[Path]:
        folders = ["include", "SDL2_ttf", "SDL2_image", *files("*/include")]
        headers = [f"-I{folder}" for folder in folders]

        def compile_one(source: Path) -> Path:
            target = work / f"{digest(source)}.o"
            tool("emcc", *FLAGS, *headers, *flags, "-c", source, "-o", target, folder=work)
            return target

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(compile_one, sources))

    def link(module: str, parts: list[Path]) -> None:
        # From -O2 on it would call wasm-opt, and conda-forge's is too old for these instructions.
        start = f"-sEXPORTED_FUNCTIONS=_PyInit_{Path(module).name}"
        target = work / "built" / f"{module}.so"
        tool("emcc", *ABI, "-O1", "-g0", "-sSIDE_MODULE=2", start, *parts, "-o", target)

    tool("emcc", "--check")  # its first run sets it up, and two must not do that at once
    version = tool("python", "buildconfig/get_version.py", "--macros", folder=work / "pygame_ce")
    pygame = objects(
        [
            PYGAME_MODULE,
            *files(*(f"pygame_ce/src_c/{n}.c" for n in ("bitmask", "rotozoom", "SDL_gfx/*"))),
        ],
        *("-msse2", "-DBUILD_STATIC=1", "-DNO_SDL2", "-Ipygame_ce/src_c"),
        *("-Ipygame_ce/src_c/include", *version.splitlines()),
    )
    sdl = files(*(f"SDL2/src/{part}/*.c" for part in SDL_PARTS.split()), "SDL2/src/*/dummy/*.c")
    freetype = files(
        *(f"freetype/src/base/ft{name}.c" for name in FREETYPE_BASE.split()),
        *(f"freetype/src/{name}/{name}.c" for name in FREETYPE_PARTS),
        *("freetype/src/gzip/ftgzip.c", "freetype/src/cache/ftcache.c"),
    )
    libraries = [
        *objects([each for each in sdl if each.parts[-3] != "main"]),
        *objects(freetype, "-DFT2_BUILD_LIBRARY"),
        *objects(files("SDL2_ttf/SDL_ttf.c")),
        *objects(
            files("SDL2_image/IMG.c", "SDL2_image/IMG_[a-w]*.c", "SDL2_image/IMG_x[cpv]*.c"),
            *("-DLOAD_PNG", "-DLOAD_JPG", "-DUSE_STBIMAGE", "-DSDL_IMAGE_SAVE_JPG=0"),
        ),
        *objects(
            files("SDL2_mixer/src/*.c", "SDL2_mixer/src/codecs/load_*.c"),
            *("-ISDL2_mixer/src", "-ISDL2_mixer/src/codecs"),
        ),
    ]
    tool("emar", "rcs", work / "libraries.a", *libraries)
    shutil.copytree(work / "pygame_ce/src_py", work / "built/pygame")
    for name in ("regex", "clevercsv"):
        shutil.copytree(work / name / name, work / "built" / name)
    link("pygame/base", [*pygame, work / "libraries.a"])
    link("regex/_regex", objects(files("regex/src/*.c")))
    link("clevercsv/cparser", objects(files("clevercsv/src/cparser.c")))
    link("clevercsv/cabstraction", objects(files("clevercsv/src/abstraction.c")))
