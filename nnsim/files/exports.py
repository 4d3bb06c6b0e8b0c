"""Things to take away: spreadsheets, pictures, and a network as a Python function."""

import csv
import io
import struct
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from pprint import pformat

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.features import FEATURES
from nnsim.core.network import Network
from nnsim.core.points import EXTENT
from nnsim.files.disk import read_bytes
from nnsim.files.problems import MEGABYTE, FileProblem
from nnsim.game.axes import Axis
from nnsim.game.data import Data
from nnsim.game.settings import hand_set
from nnsim.game.timeline import Mark
from nnsim.messages import _

LARGEST = 50 * MEGABYTE
PNG_HEADER = 33  # bytes: the signature and the first chunk
MADE_BY = b"tEXtSoftware\0NNSim"
FUNCTION = '''"""A network trained in NNSim. It needs nothing but Python."""

import math

AXES = {axes!r}  # what x and y stand for
CLASSES = {classes!r}

# Layers of neurons. Each neuron lists its weights, then its bias.
LAYERS = {layers}


def predict(x, y):
    """Returns the chance, from 0 to 1, that the point belongs to CLASSES[1]."""
{scaling}    values = [{features}]
    for layer in LAYERS:
        sums = [sum(w * v for w, v in zip(neuron, [*values, 1])) for neuron in layer]
        values = [{activation} for z in sums]
    return (1 + math.tanh(sums[0] / 2)) / 2
'''


def spreadsheet(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV that Excel opens rightly: accents survive, and no text is taken for a formula."""

    def defused(cell: object) -> object:
        risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if risky else cell

    text = io.StringIO()
    csv.writer(text).writerows(map(defused, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def check_own_spreadsheet(path: Path, header: Sequence[str]) -> None:
    """Raises FileProblem unless it is a table with this header, as `spreadsheet` writes it."""
    data = read_bytes(path, LARGEST)
    if data and not data.startswith(spreadsheet([header])):
        raise FileProblem(
            _("{path}: NNSim did not write this table, or it has been changed.", path=path)
        )


def signed(png: bytes) -> bytes:
    """The picture with a note of who made it, so that it can be told from anyone else's."""
    chunk = struct.pack(">I", len(MADE_BY) - 4) + MADE_BY + struct.pack(">I", zlib.crc32(MADE_BY))
    return png[:PNG_HEADER] + chunk + png[PNG_HEADER:]


def check_own_picture(path: Path) -> None:
    data = read_bytes(path, LARGEST)
    if data and not data.startswith(MADE_BY, PNG_HEADER + 4):
        raise FileProblem(
            _("{path}: this picture is not marked as one that NNSim made.", path=path)
        )


def loss_history(marks: list[Mark]) -> bytes:
    return spreadsheet([("step", "training loss", "test loss"), *marks])


def _scaling(name: str, axis: Axis) -> str:
    """The line of Python that does what `axis` does to a value."""
    bent = name
    if axis.scale == "log":
        bent = f"math.asinh({name} / {axis.knee!r})" if axis.knee else f"math.log10({name})"
    scaled = f"({bent} - {axis.centre!r}) / {axis.unit!r}"
    if axis.clips:
        scaled = f"min(max({scaled}, {-EXTENT}), {EXTENT})"
    return f"    {name} = {scaled}\n"


def python_function(network: Network, data: Data) -> bytes:
    """The function takes a table's own units."""
    network = network.copy()
    architecture = network.architecture
    for layer, row in architecture.switched_off:
        network.layers[layer + 1][:, row] = 0
    axes = zip("xy", data.axes, strict=True)
    scaling = "".join(_scaling(name, axis) for name, axis in axes if not axis.is_plain)
    return FUNCTION.format(
        axes=tuple(axis.name for axis in data.axes),
        classes=data.class_names,
        layers=pformat(hand_set(network), width=100, compact=True),
        scaling=scaling,
        features=", ".join(FEATURES[name].python for name in architecture.features),
        activation=ACTIVATIONS[architecture.activation].python,
    ).encode()
