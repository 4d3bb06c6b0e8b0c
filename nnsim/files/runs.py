"""Saved runs: settings, points, weights and curves."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveFloat

from nnsim.core.network import Architecture, Network, Neuron
from nnsim.core.points import Points, grid
from nnsim.core.propagation import Pass
from nnsim.core.trainer import Progress
from nnsim.files.disk import FileProblem, write_atomically
from nnsim.files.documents import encode_document, read_document
from nnsim.files.validation import Model, PointRows, given, settings_model, validate
from nnsim.game.data import Axis, Data
from nnsim.game.settings import SPECS, Settings
from nnsim.game.snapshot import Snapshot
from nnsim.game.timeline import MAX_MARKS, Mark

Count = Annotated[int, Field(ge=0, le=10**15)]
Loss = Annotated[float, Field(ge=0, le=1e39)] | None
Float32 = Annotated[float, Field(ge=-3.4e38, le=3.4e38)]
AllSettings: Any = settings_model(SPECS)


@dataclass(frozen=True)
class SavedRun:
    snapshot: Snapshot
    marks: list[Mark]


class AxisFile(Model):
    name: str
    centre: Annotated[float, Field(ge=-1e100, le=1e100)]
    unit: Annotated[PositiveFloat, Field(le=1e100)]


class DataFile(Model):
    train: PointRows
    test: PointRows
    origin: Literal["shape", "drawn", "table"]
    title: str
    class_names: tuple[str, str]
    axes: tuple[AxisFile, AxisFile]
    usable_rows: tuple[Count, Count] | None
    skipped_rows: Count
    far_out: tuple[Count, float] | None


class NetworkFile(Model):
    settings: AllSettings
    parameters: list[Float32]
    switched_off: list[tuple[NonNegativeInt, NonNegativeInt]]

    def build(self, name: object) -> tuple[Settings, Network]:
        try:
            settings = Settings(**given(self.settings))
        except ValueError as problem:
            raise FileProblem(f"{name}: settings.{problem}") from None
        off = frozenset(Neuron(*neuron) for neuron in self.switched_off)
        shape = Architecture(settings.features, settings.hidden, settings.activation, off)
        if len(self.parameters) != shape.parameter_count:
            raise FileProblem(f"{name}: parameters: There should be {shape.parameter_count}.")
        if not all(shape.has(neuron) and neuron.layer < len(shape.hidden) for neuron in off):
            raise FileProblem(f"{name}: switched_off: It names a neuron that is not there.")
        network = Network(shape, self.parameters)
        with np.errstate(all="ignore"):
            if not np.abs(Pass.over(network, grid(5)).forward()).max() < 1e33:
                raise FileProblem(f"{name}: parameters: They are too large to compute with.")
        return settings, network


class RunFile(NetworkFile):
    data: DataFile
    step: Count
    epoch: Count
    batch: Count
    optimizer_age: Count
    optimizer_memory: list[list[Float32]]
    curve: Annotated[list[tuple[Count, Loss, Loss]], Field(max_length=2 * MAX_MARKS)]


def network_content(settings: Settings, network: Network) -> dict[str, Any]:
    return {
        "settings": vars(settings),
        "parameters": network.parameters.tolist(),
        "switched_off": sorted(network.architecture.switched_off),
    }


def encode_run(run: SavedRun) -> bytes:
    snapshot = run.snapshot
    data, progress = snapshot.data, snapshot.progress
    points = {"train": data.train.rows(), "test": data.test.rows()}
    content = network_content(snapshot.settings, snapshot.network) | {
        "data": vars(data) | points | {"axes": [asdict(axis) for axis in data.axes]},
        "step": progress.step,
        "epoch": progress.epoch,
        "batch": progress.batch,
        "optimizer_age": progress.age,
        "optimizer_memory": [row.tolist() for row in progress.memory],
        "curve": run.marks,
    }
    return encode_document("run", content)


def check_replaceable(path: Path) -> None:
    """Only a sound run may be saved over."""
    if path.exists():
        try:
            read_run(path)
        except FileProblem as problem:
            raise FileProblem(f"{problem}\nIt is not overwritten. Choose another name.") from None


def write_run(path: Path, run: SavedRun) -> None:
    write_atomically(path, encode_run(run))


def read_run(path: Path) -> SavedRun:
    file = validate(path, RunFile, read_document(path, "run"))
    settings, network = file.build(path)
    if any(len(row) != len(file.parameters) for row in file.optimizer_memory):
        raise FileProblem(f"{path}: optimizer_memory: It does not match the parameters.")
    steps = [step for step, _, _ in file.curve]
    if steps != sorted(set(steps)):
        raise FileProblem(f"{path}: curve: Its steps are out of order.")
    parts: dict[str, Any] = dict(file.data) | {
        "train": Points.from_rows(file.data.train),
        "test": Points.from_rows(file.data.test),
        "axes": tuple(Axis(**dict(axis)) for axis in file.data.axes),
    }
    memory = tuple(np.array(row, np.float32) for row in file.optimizer_memory)
    progress = Progress(file.step, file.epoch, file.batch, file.optimizer_age, memory)
    snapshot = Snapshot(settings, Data(**parts), network, progress)
    return SavedRun(snapshot, [Mark(*mark) for mark in file.curve])
