"""The kiosk's settings file."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import Field, PlainValidator

from nnsim.files.disk import read_bytes
from nnsim.files.languages import languages
from nnsim.files.levels.packs import Pack, campaign, read_pack
from nnsim.files.problems import MEGABYTE, FileProblem
from nnsim.files.toml import parse_toml
from nnsim.files.validation import Model, checked, validate
from nnsim.game.kinds import Choice, Number
from nnsim.messages import _, joined

TILES = ("pictures", "draw", "sandbox", "tour", "challenges", "fence", "storm", "race")
IDLE = Number(1, 3600)
SHORT_LEVELS = ("01-line", "05-first-training", "06-too-low", "09-four-corners")


def _pin(value: object) -> str:
    pin = str(value)
    if not (pin.isascii() and pin.isdecimal() and 4 <= len(pin) <= 12):
        raise ValueError(_('This should be 4 to 12 digits in quotes, like "2468".'))
    return pin


class ConfigFile(Model):
    title: Annotated[str, Field(min_length=1, max_length=40)] = ""
    school: Annotated[str, Field(max_length=60)] = ""
    idle: Annotated[float, checked(IDLE)] = 60
    tiles: Annotated[tuple[Annotated[str, checked(Choice(TILES))], ...], Field(min_length=1)] = (
        TILES
    )
    pack: str = ""
    volume: Annotated[float, checked(Number(0, 1))] = 0.5
    pin: Annotated[str, PlainValidator(_pin)] = ""
    reduced_motion: bool = False
    language: Annotated[str, checked(Choice(languages()))] = ""
    text_size: Annotated[int, checked(Number(100, 150, whole=True))] = 0
    theme: Annotated[str, checked(Choice(("dark", "light")))] = ""


@dataclass(frozen=True)
class KioskConfig:
    options: ConfigFile
    pack: Pack


def _options_in(path: Path) -> ConfigFile:
    return validate(path, ConfigFile, parse_toml(path, read_bytes(path, MEGABYTE)))


def pack_named_in(path: Path) -> Path | None:
    name = _options_in(path).pack
    return path.parent / name if name else None


def read_kiosk_config(
    path: Path | None = None, pack: Path | None = None, idle: float | None = None
) -> KioskConfig:
    """`pack` and `idle` come from the command line, and outrank the file."""
    options = _options_in(path) if path else ConfigFile()
    pack = pack or (path and pack_named_in(path))
    if idle is not None:
        options = options.model_copy(update={"idle": idle})
    if pack is None:
        short = [
            entry for entry in campaign().entries if entry.level and entry.level.id in SHORT_LEVELS
        ]
        return KioskConfig(options, replace(campaign(), entries=short))
    levels = read_pack(pack)
    if problems := [entry.problem for entry in levels.entries if entry.problem]:
        raise FileProblem(joined(problems, "\n"))
    if not levels.entries:
        raise FileProblem(_("{pack}: there are no levels in it.", pack=pack))
    return KioskConfig(options, levels)
