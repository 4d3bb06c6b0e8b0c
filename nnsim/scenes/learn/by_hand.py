"""One training step of a 2-2-1 network, with every number on show."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from pygame import FRect

from nnsim.core.network import Architecture, Network, Neuron, Weight
from nnsim.core.trainer import Method, Trainer
from nnsim.game.trace import Trace
from nnsim.game.worked_example import WorkedExample
from nnsim.scenes.base import Shell
from nnsim.scenes.learn.exhibit import Exhibit, dial, plain
from nnsim.scenes.learn.labelled import LabelledNetwork, Part
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.layout import columns, cut_bottom, cut_top, inset
from nnsim.ui.numbers import factor, fixed, squashed
from nnsim.ui.theme import Colour
from nnsim.ui.widgets import button

WEIGHTS = (0.6, -0.4, 0.1, -0.3, 0.8, -0.2, 0.9, -0.5, 0.1)
NEURONS = {"A": Neuron(0, 0), "B": Neuron(0, 1), "out": Neuron(1, 0)}
PARTS = {
    "x1": Part(Neuron(-1, 0), "x_{1}"),
    "x2": Part(Neuron(-1, 1), "x_{2}"),
    "A": Part(NEURONS["A"], "h_{A}", theme.FORWARD),
    "B": Part(NEURONS["B"], "h_{B}", theme.CLASSES[0]),
    "out": Part(NEURONS["out"], "p", theme.LOSS),
    "wA1": Part(Weight(0, 0, 0), "w_{A1}"),
    "wA2": Part(Weight(0, 0, 1), "w_{A2}"),
    "bA": Part(Weight(0, 0, 2), "b_{A}"),
    "wB1": Part(Weight(0, 1, 0), "w_{B1}"),
    "wB2": Part(Weight(0, 1, 1), "w_{B2}"),
    "bB": Part(Weight(0, 1, 2), "b_{B}"),
    "vA": Part(Weight(1, 0, 0), "v_{A}"),
    "vB": Part(Weight(1, 0, 1), "v_{B}"),
    "c": Part(Weight(1, 0, 2), "c"),
}


class ByHand(Exhibit):
    """Setup: `y`, and `steps` to take at once."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        self.network = Network(Architecture(hidden=(2,)), dtype=np.float64)
        self._labelled = LabelledNetwork(self.network, PARTS, 84)
        self._labelled.touched = "vA"
        self._reset()
        for _ in range(setup.get("steps", 0)):
            self._apply_step()

    def _reset(self) -> None:
        self.network.parameters[:] = WEIGHTS
        self.inputs = {"x1": 1.0, "x2": 0.5, "y": self.setup.get("y", 1), "eta": 0.5}
        self.steps = 0

    def _working(self, network: Network) -> WorkedExample:
        return WorkedExample(network, self.inputs["x1"], self.inputs["x2"], int(self.inputs["y"]))

    def _stepped(self) -> Network:
        point = self._working(self.network).point
        return Trace(Trainer(self.network, point, Method(self.inputs["eta"]))).after

    def _apply_step(self) -> None:
        self.network.parameters[:] = self._stepped().parameters
        self.steps += 1

    def colours(self) -> Mapping[str, Colour]:
        return self._labelled.colours()

    def values(self) -> dict[str, str]:
        """Each also stands with `_` after its name, bracketed if it is negative."""
        now, stepped = self._working(self.network), self._stepped()
        after, weights = self._working(stepped), self._labelled.weights
        results = {"loss": now.loss, "loss_after": after.loss}
        for name, neuron in NEURONS.items():
            results |= {f"z{name}": now.sum(neuron)}
            results |= {f"blame{name}": now.blame(neuron), f"slope{name}": now.slope(neuron)}
            results[f"delta{name}"] = now.delta(neuron)
        for name, weight in weights.items():
            results |= {f"d{name}": now.gradient(weight), f"new{name}": stepped[weight]}
        touched = self._labelled.touched
        nudge = now.nudge(weights[touched])
        texts = {name: fixed(value) for name, value in results.items()}
        passed = {name: squashed(now.activation(n), now.value(n)) for name, n in NEURONS.items()}
        texts |= {f"h{name}": text for name, text in passed.items()}
        texts["p_after"] = squashed("sigmoid", after.probability)
        texts |= {name: plain(value) for name, value in self.inputs.items()}
        texts |= self._labelled.weight_values()
        texts |= {
            "w": f"<{touched}:{PARTS[touched].symbol}>",
            "backprop": fixed(now.gradient(weights[touched]), 6),
        }
        texts |= {
            "higher": fixed(nudge.higher, 8),
            "lower": fixed(nudge.lower, 8),
            "quotient": fixed(nudge.slope, 6),
        }
        return texts | {f"{name}_": factor(text) for name, text in texts.items()}

    def draw(self, ui: Ui, rect: FRect) -> None:
        step, reset, note = columns(cut_bottom(rect, 48), (4, 3, 4))
        button(ui, step, "Apply the step", self._apply_step, icon="step", size=20)
        button(ui, reset, "Reset", self._reset, icon="reset", size=20)
        now = self._working(self.network)
        ui.text(f"Step {self.steps}, loss {fixed(now.loss)}", note, 20, theme.DIM, "right")
        dials = (
            ("x1", "x₁", (-3, 3), 0.1),
            ("x2", "x₂", (-3, 3), 0.1),
            ("y", "Truth y", (0, 1), 1),
            ("eta", "Rate η", (0.1, 2), 0.1),
        )
        for place, (name, label, limits, gap) in zip(
            columns(cut_bottom(rect, 70), 4, 20), dials, strict=True
        ):
            dial(
                ui,
                place,
                label,
                self.inputs[name],
                limits,
                partial(self.inputs.__setitem__, name),
                gap,
            )
        ui.text("Drag any weight to change it", cut_top(rect, 24), 18, theme.DIM, "centre")
        numbers = {name: squashed(now.activation(n), now.value(n)) for name, n in NEURONS.items()}
        numbers |= {name: plain(self.inputs[name]) for name in ("x1", "x2")}
        lit = self.lit or (self._labelled.touched if self.show == "nudge" else "")
        self._labelled.draw(ui, inset(rect, 10, 0), numbers, lit, 20)
