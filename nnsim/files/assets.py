"""The files that ship with the game."""

from pathlib import Path


def asset(*parts: str) -> Path:
    """They lie inside the package once it is installed, and beside it before."""
    package = Path(__file__).parent.parent
    installed = package / "_assets"
    return (installed if installed.is_dir() else package.parent / "assets").joinpath(*parts)
