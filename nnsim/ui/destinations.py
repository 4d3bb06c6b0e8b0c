"""Requests to open a scene, each with what that scene needs. `nnsim/routes.py` carries them out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from nnsim.ui.effects import Effect, Request

if TYPE_CHECKING:  # the readers load on use
    from nnsim.core.slices import Slice
    from nnsim.files.kiosk_config import KioskConfig
    from nnsim.files.levels.packs import Entry, Pack
    from nnsim.files.levels.results import Player
    from nnsim.files.marking.gathering import Pile
    from nnsim.files.marking.markbook import Heading
    from nnsim.files.marking.pupils import Pupil
    from nnsim.files.runs import SavedRun
    from nnsim.files.tables.importing import TableImport
    from nnsim.game.album import Album, Example
    from nnsim.game.commands import Command
    from nnsim.game.levels.attempt import Attempt
    from nnsim.game.snapshot import Snapshot


@dataclass(frozen=True)
class Open(Request):
    """Opens a table, a saved run, a hand-in, a level or a pack."""

    path: Path


class Destination(Request):
    pass


@dataclass(frozen=True)
class ToTitle(Destination):
    pass


@dataclass(frozen=True)
class ToSandbox(Destination):
    start: SavedRun | TableImport | Command | None = None


@dataclass(frozen=True)
class ToPictures(Destination):
    """It can start with a run, with pictures to learn from, or with one to ask about."""

    start: SavedRun | Album | Example | None = None


@dataclass(frozen=True)
class ToPicturePlay(Destination):
    pass


@dataclass(frozen=True)
class ToLessons(Destination):
    pass


@dataclass(frozen=True)
class ToLesson(Destination):
    link: str  # "lesson", or "lesson/page"
    is_alone: bool = False  # then its end leads back, and not to the next lesson


@dataclass(frozen=True)
class ToChallenges(Destination):
    """With no pack, the campaign. With a visitor, it offers to carry on from their hand-in."""

    pack: Pack | None = None
    visitor: Player | None = None
    first: Entry | None = None  # a level to go straight on to
    marking: Effect = None  # of the visitor's hand-in, instead


@dataclass(frozen=True)
class ToLevel(Destination):
    """With `on_win` it is a trial run: nothing is recorded, and that is called instead."""

    entry: Entry
    pack: Pack | None = None
    on_win: Callable[[Attempt], Effect] | None = None
    links: bool = False  # whether it may lead to lessons


@dataclass(frozen=True)
class ToLevelMaker(Destination):
    """It starts from a sandbox, a table, or a level that is to be changed or copied."""

    start: Snapshot | TableImport | Entry
    is_copy: bool = False


@dataclass(frozen=True)
class ToDesk(Destination):
    pass


@dataclass(frozen=True)
class ToOwnLevels(Destination):
    pass


@dataclass(frozen=True)
class ToPackMaker(Destination):
    pass


@dataclass(frozen=True)
class ToMarks(Destination):
    pile: Pile | None = None  # hand-ins to add


@dataclass(frozen=True)
class ToGallery(Destination):
    pupils: tuple[Pupil, ...]
    heading: Heading


@dataclass(frozen=True)
class ToCompare(Destination):
    setup: Snapshot
    slice: Slice  # what the small fields show


@dataclass(frozen=True)
class ToArcade(Destination):
    pass


@dataclass(frozen=True)
class ToFence(Destination):
    pass


@dataclass(frozen=True)
class ToStorm(Destination):
    pass


@dataclass(frozen=True)
class ToRace(Destination):
    pass


GAMES: dict[str, Destination] = {"fence": ToFence(), "storm": ToStorm(), "race": ToRace()}


@dataclass(frozen=True)
class ToAttractLoop(Destination):
    config: KioskConfig


@dataclass(frozen=True)
class ToTiles(Destination):
    config: KioskConfig


@dataclass(frozen=True)
class ToFreePlay(Destination):
    pass


@dataclass(frozen=True)
class ToLevelMap(Destination):
    pack: Pack


@dataclass(frozen=True)
class ToDrawing(Destination):
    pass


@dataclass(frozen=True)
class ToTour(Destination):
    pass


def to_run(run: SavedRun) -> Destination:
    return ToPictures(run) if run.snapshot.data.album else ToSandbox(run)
