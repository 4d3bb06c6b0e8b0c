"""An attempt's moves, as a hand-in holds them."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from nnsim.core.network import Neuron, Weight
from nnsim.core.pictures import PIXELS
from nnsim.core.points import EXTENT
from nnsim.files.documents import Content
from nnsim.files.runs import AllSettings, Count, Float32
from nnsim.files.validation import Model, PointRows, given, limited, points_for
from nnsim.game import commands
from nnsim.game.levels.level import Level
from nnsim.game.levels.trail import MOST_DEEDS, Deed, Trail

Index = Annotated[int, Field(ge=0, le=10_000)]
Pixel = tuple[Annotated[int, Field(ge=0, lt=PIXELS)], Annotated[float, Field(ge=0, le=1)]]


class MoveFile(Model):
    """Besides the first two, it has one of these."""

    at: Count
    gesture: Count | None = None
    change: AllSettings | None = None
    restart: bool = False
    add: PointRows | None = None
    erase: tuple[Float32, Float32, Float32] | None = None
    remove: Index | None = None
    pixels: Annotated[list[Pixel], limited(PIXELS)] | None = None
    weights: Annotated[list[tuple[Index, Index, Index, Float32]], limited(6000)] | None = None
    switch: tuple[Index, Index] | None = None
    rewind: Count | None = None
    history: Literal["undo", "redo"] | None = None

    def command(self, level: Level) -> commands.Command:
        if self.add is not None:
            return commands.AddPoints(points_for(level.settings.task, self.add))
        if self.erase:
            return commands.Erase(*self.erase)
        if self.remove is not None:
            return commands.RemovePoint(self.remove)
        if self.pixels is not None:
            return commands.SetPixels(dict(self.pixels))
        if self.weights is not None:
            return commands.SetWeights({Weight(*each[:3]): each[3] for each in self.weights})
        if self.switch:
            return commands.Switch(Neuron(*self.switch))
        if self.rewind is not None:
            return commands.Rewind(self.rewind)
        if self.history:
            return commands.Undo() if self.history == "undo" else commands.Redo()
        return commands.Change(given(self.change) if self.change else {}, self.restart)


class TrailFile(Model):
    start: AllSettings  # those that differ from the level's
    train: PointRows | None = None
    moves: Annotated[list[MoveFile], limited(MOST_DEEDS)]
    spent: Count

    def build(self, level: Level) -> Trail:
        """Raises ValueError if it does not fit the level."""
        values: dict[str, Any] = given(self.start) | {"own_task": level.settings.own_task}
        train = None if self.train is None else points_for(level.settings.task, self.train)
        deeds = (Deed(move.at, move.command(level), move.gesture) for move in self.moves)
        return Trail(replace(level.settings, **values), train, tuple(deeds))


def trail_content(level: Level, trail: Trail, spent: int) -> Content:
    """Gestures are numbered afresh, so that they say nothing of what came before."""
    gestures = list(dict.fromkeys(deed.gesture for deed in trail.deeds))
    moves = [
        {"at": deed.spent, "gesture": deed.gesture and gestures.index(deed.gesture) + 1}
        | _move(deed.command)
        for deed in trail.deeds
    ]
    train = {} if trail.train is None else {"train": trail.train.rows()}
    start = trail.settings.differences(level.settings)
    return {"start": start, **train, "moves": moves, "spent": spent}


def _move(command: commands.Command) -> dict[str, Any]:
    match command:
        case commands.Change(values, restart):
            return {"change": dict(values), "restart": restart}
        case commands.AddPoints(points):
            inside = replace(points, xy=points.xy.clip(-EXTENT, EXTENT).round(4))
            return {"add": inside.rows()}
        case commands.Erase(x, y, radius):
            return {"erase": (x, y, min(radius, 1e9))}
        case commands.RemovePoint(index):
            return {"remove": index}
        case commands.SetPixels(pixels):
            return {"pixels": list(pixels.items())}
        case commands.SetWeights(weights):
            return {"weights": [(*weight, value) for weight, value in weights.items()]}
        case commands.Switch(neuron):
            return {"switch": neuron}
        case commands.Rewind(step):
            return {"rewind": step}
    return {"history": "undo" if isinstance(command, commands.Undo) else "redo"}
