"""Saved runs: settings, points, weights and curves."""

import json
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveFloat, model_validator

from nnsim.core.heads import MAX_CLASSES, MAX_INPUTS, Task
from nnsim.core.network import Network, Neuron
from nnsim.core.points import EXTENT, grid
from nnsim.core.propagation import Pass
from nnsim.core.slices import Slice
from nnsim.core.trainer import Progress
from nnsim.files.albums import AlbumFile, album_content
from nnsim.files.disk import read_bytes, write_atomically
from nnsim.files.documents import LARGEST, Content, Format
from nnsim.files.problems import FileProblem
from nnsim.files.validation import (
    Model,
    PointRows,
    TaskFile,
    given,
    limited,
    points_for,
    settings_model,
    validate,
)
from nnsim.game.axes import Axis, word_axes
from nnsim.game.data import Data, Extent, Tally
from nnsim.game.experiment import Experiment
from nnsim.game.picture_data import bare
from nnsim.game.settings import SPECS, Settings
from nnsim.game.snapshot import Snapshot
from nnsim.game.timeline import MAX_MARKS, Mark
from nnsim.messages import _, headed, joined, text_of, verbatim

Count = Annotated[int, Field(ge=0, le=10**15)]
Loss = Annotated[float, Field(ge=0, le=1e39)] | None
Float32 = Annotated[float, Field(ge=-3.4e38, le=3.4e38)]
Numbers = Annotated[list[Float32], limited(6000)]
AllSettings: Any = settings_model(SPECS, own_task=(TaskFile | None, None))


def _add_tally(content: Content) -> Content:
    """Version 1 kept no column's range, so that is read back off the points."""
    data = dict(content["data"])
    usable, skipped, far_out = (data.pop(k) for k in ("usable_rows", "skipped_rows", "far_out"))
    inputs = []
    for index, axis in enumerate(data["axes"] if usable else []):
        spots = [row[index] for row in data["train"] + data["test"]] or [0]
        axis["clips"] = bool(far_out) and max(map(abs, spots)) == EXTENT
        values = [axis["centre"] + axis["unit"] * spot for spot in spots]
        if axis["clips"] and abs(far_out[1] - axis["centre"]) > EXTENT * axis["unit"]:
            values.append(far_out[1])
        inputs.append((axis["name"], min(values), max(values)))
    tally = usable and {"usable_rows": usable, "skipped_rows": skipped, "inputs": inputs}
    return content | {"data": data | {"tally": tally}}


RUN = Format("run", [_add_tally])


@dataclass(frozen=True)
class SavedRun:
    snapshot: Snapshot
    marks: list[Mark]

    @classmethod
    def of(cls, experiment: Experiment) -> "SavedRun":
        return cls(experiment.snapshot(), list(experiment.timeline.marks))


class AxisFile(Model):
    name: str
    centre: float
    unit: PositiveFloat
    scale: Literal["linear", "log"] = "linear"
    knee: Annotated[float, Field(ge=0)] = 0
    clips: bool = False
    word: str = ""
    words: Annotated[tuple[str, ...], Field(max_length=MAX_INPUTS)] = ()
    heading: str = ""
    measure: str = ""

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        if not Axis(**dict(self)).is_sound:
            raise ValueError(_("Its values are too large or too small to compute with."))
        return self


class TallyFile(Model):
    usable_rows: Annotated[tuple[Count, ...], Field(min_length=1, max_length=MAX_CLASSES)]
    skipped_rows: Count
    inputs: Annotated[list[tuple[str, float | None, float | None]], limited(MAX_INPUTS)]


class DataFile(Model):
    train: PointRows
    test: PointRows
    origin: Literal["shape", "drawn", "table"]
    title: str
    class_names: Annotated[tuple[str, ...], Field(max_length=MAX_CLASSES)]
    axes: Annotated[tuple[AxisFile, ...], Field(min_length=1, max_length=MAX_INPUTS)]
    tally: TallyFile | None
    target: AxisFile | None = None

    def build(self, task: Task) -> Data:
        """Raises ValueError unless its parts agree with each other, and with the network's task."""
        axes = tuple(Axis(**dict(axis)) for axis in self.axes)
        target, tally = Axis(**dict(self.target)) if self.target else None, None
        if self.tally:
            extents = tuple(Extent(*each) for each in self.tally.inputs)
            tally = Tally(self.tally.usable_rows, self.tally.skipped_rows, extents)
        train, test = points_for(task, self.train), points_for(task, self.test)
        data = Data(
            train, test, self.origin, self.title, self.class_names, axes, tally, False, target
        )
        are_words_whole = all(i.axes == word_axes(i.name, i.words) for i in data.inputs if i.words)
        is_counted = not tally or len(tally.usable_rows) == max(task.classes, 1)
        is_answered = (
            bool(target) != bool(task.classes) and len(set(self.class_names)) == task.classes
        )
        if not (data.task == task and are_words_whole and is_counted and is_answered):
            raise ValueError(_("Its inputs or classes are not those of the network."))
        return data


def build_settings(name: object, section: Any) -> Settings:
    try:
        return Settings(**given(section))
    except ValueError as problem:
        raise FileProblem(joined([verbatim(f"{name}: settings"), text_of(problem)], ".")) from None


class NetworkFile(Model):
    settings: AllSettings
    parameters: Numbers
    switched_off: Annotated[list[tuple[NonNegativeInt, NonNegativeInt]], limited(100)]

    def build(self, name: object) -> tuple[Settings, Network]:
        settings = build_settings(name, self.settings)
        off = frozenset(Neuron(*neuron) for neuron in self.switched_off)
        shape = replace(settings.architecture, switched_off=off)
        if len(self.parameters) != shape.parameter_count:
            raise FileProblem(
                _(
                    "{name}: parameters: There should be {parameter_count}.",
                    name=name,
                    parameter_count=shape.parameter_count,
                )
            )
        if not all(map(shape.has_hidden, off)):
            raise FileProblem(
                _("{name}: switched_off: It names a neuron that is not there.", name=name)
            )
        network = Network(shape, self.parameters)
        with np.errstate(all="ignore"):
            if (
                not np.abs(
                    Pass.over(network, Slice.central(shape.width).lift(grid(5))).forward()
                ).max()
                < 1e33
            ):
                raise FileProblem(
                    _("{name}: parameters: They are too large to compute with.", name=name)
                )
        return settings, network


class RunFile(NetworkFile):
    data: DataFile | None  # with none, the points are those of the settings' shape
    album: AlbumFile | None = None  # or are to be made from this
    step: Count
    epoch: Count
    batch: Count
    optimizer_age: Count
    optimizer_memory: Annotated[list[Numbers], limited(2)]
    curve: Annotated[list[tuple[Count, Loss, Loss]], limited(2 * MAX_MARKS)]


def network_content(settings: Settings, network: Network) -> dict[str, Any]:
    return {
        "settings": vars(settings),
        "parameters": network.parameters.tolist(),
        "switched_off": sorted(network.architecture.switched_off),
    }


def encode_run(run: SavedRun) -> bytes:
    # The points are the bulk of it, and are the same from one autosave to the next.
    return b"%s, %s" % (RUN.encode(run_content(run))[:-1], _encoded(run.snapshot.data)[1:])


@lru_cache(maxsize=1)
def _encoded(data: Data) -> bytes:
    content = {"data": None, "album": album_content(data.album)} if data.album else None
    return json.dumps(content or {"data": data_content(data)}, allow_nan=False).encode()


def data_content(data: Data) -> Content:
    return {name: getattr(data, name) for name in DataFile.model_fields} | {
        "train": data.train.rows(),
        "test": data.test.rows(),
        "axes": [asdict(axis) for axis in data.axes],
        "tally": data.tally and asdict(data.tally),
        "target": data.target and asdict(data.target),
    }


def run_content(run: SavedRun) -> Content:
    """All but the data."""
    snapshot, progress = run.snapshot, run.snapshot.progress
    return network_content(snapshot.settings, snapshot.network) | {
        "step": progress.step,
        "epoch": progress.epoch,
        "batch": progress.batch,
        "optimizer_age": progress.age,
        # Adam's squares can overflow while the weights are still finite.
        "optimizer_memory": [row.clip(-3e38, 3e38).tolist() for row in progress.memory],
        "curve": run.marks,
    }


def write_run(path: Path, run: SavedRun) -> None:
    write_atomically(path, encode_run(run))


def read_run(path: Path) -> SavedRun:
    return parse_run(path, read_bytes(path, LARGEST))


def _data_of(file: RunFile, settings: Settings) -> Data:
    if file.album:
        data = bare(file.album.build())
    else:
        data = file.data.build(settings.task) if file.data else Data.from_shape(settings)
    if data.task != settings.task or (data.origin == "shape" and settings.own_task):
        raise ValueError(_("Its inputs or classes are not those of the network."))
    return data


def parse_run(name: object, data: bytes) -> SavedRun:
    """An album's data is `bare`."""
    file = validate(name, RunFile, RUN.decode(name, data))
    settings, network = file.build(name)
    if any(len(row) != len(file.parameters) for row in file.optimizer_memory):
        raise FileProblem(
            _("{name}: optimizer_memory: It does not match the parameters.", name=name)
        )
    steps = [step for step, _, _ in file.curve]
    if steps != sorted(set(steps)):
        raise FileProblem(_("{name}: curve: Its steps are out of order.", name=name))
    memory = tuple(np.array(row, np.float32) for row in file.optimizer_memory)
    progress = Progress(file.step, file.epoch, file.batch, file.optimizer_age, memory)
    try:
        points = _data_of(file, settings)
    except ValueError as problem:
        raise FileProblem(headed(f"{name}: data", text_of(problem))) from None
    snapshot = Snapshot(settings, points, network, progress)
    return SavedRun(snapshot, [Mark(*mark) for mark in file.curve])
