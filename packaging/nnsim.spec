# PyInstaller's recipe, which `python packaging/build.py app OUT` runs.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

project = Path(SPECPATH).parent
sys.path.insert(0, str(project))
icon = str(project / "assets/icon.png")
found = Analysis(
    [str(project / "main.py")],
    pathex=[str(project)],
    hiddenimports=collect_submodules("nnsim", lambda name: ".browser" not in name),
    datas=[
        (str(project / "assets"), "nnsim/_assets"),
        *collect_data_files("font_source_sans_pro", includes=["**/*-Regular.ttf", "**/*-Semibold.ttf"]),
        *collect_data_files("chardet"),
    ],
    # What the libraries could use if it is installed, but the game never does.
    excludes="PIL hypothesis mypy pandas pkg_resources psutil pygments readline rich scipy setuptools tkinter yaml".split(),
)
code = PYZ(found.pure)


def program(name, **options):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, icon=icon, **options)


if sys.platform == "win32":
    # A Windows program either has a console or cannot print to one, so there are two. If the
    # one for commands is double-clicked all the same, it hides its console.
    programs = [program("Play NNSim", console=False), program("nnsim", hide_console="hide-early")]
else:
    programs = [program("nnsim", console=sys.platform != "darwin")]
folder = COLLECT(*programs, found.binaries, found.datas, name="nnsim")
if sys.platform == "darwin":
    BUNDLE(folder, name="NNSim.app", icon=icon, info_plist={"NSHighResolutionCapable": True})
