"""One training step of a 2-2-1 network, with every number on show."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from nnsim.core.network import Architecture, Network, Neuron, Weight
from nnsim.core.trainer import Method, Trainer
from nnsim.game.trace import Trace
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import _
from nnsim.scenes.base import Services
from nnsim.scenes.learn.exhibit import Exhibit, big_button, dial, plain
from nnsim.scenes.learn.labelled import LabelledNetwork, Part
from nnsim.ui import theme
from nnsim.ui.effects import Call
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label
from nnsim.ui.layout import Column, Grow, Node, Pad, Rest, Row, Share
from nnsim.ui.numbers import factor, fixed, squashed
from nnsim.ui.styles import LEAD, STORY
from nnsim.ui.theme import Colour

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
DIALS = (
    ("x1", _("Input x₁"), (-3, 3), 0.1),
    ("x2", _("Input x₂"), (-3, 3), 0.1),
    ("t", _("Truth t"), (0, 1), 1),
    ("eta", _("Rate"), (0.1, 2), 0.1),
)


class ByHand(Exhibit):
    """Setup: the truth `t`, and `steps` to take at once."""

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        self.network = Network(Architecture(hidden=(2,)), dtype=np.float64)
        self._labelled = LabelledNetwork(self.network, PARTS, 84)
        self._labelled.touched = "vA"
        self._turns = {name: partial(self._set, name) for name, *_rest in DIALS}
        self._reset()
        for _step in range(setup.get("steps", 0)):
            self._apply_step()

    def _reset(self) -> None:
        self.network.parameters[:] = WEIGHTS
        self.inputs = {"x1": 1.0, "x2": 0.5, "t": self.setup.get("t", 1), "eta": 0.5}
        self.steps = 0

    def _working(self, network: Network) -> WorkedExample:
        return WorkedExample(network, (self.inputs["x1"], self.inputs["x2"]), int(self.inputs["t"]))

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

    def _set(self, name: str, value: float) -> None:
        self.inputs[name] = value

    def update(self, frame: Frame) -> None:
        self._labelled.update(frame)

    def layout(self) -> Node:
        now = self._working(self.network)
        numbers = {name: squashed(now.activation(n), now.value(n)) for name, n in NEURONS.items()}
        numbers |= {name: plain(self.inputs[name]) for name in ("x1", "x2")}
        lit = self.lit or (self._labelled.touched if self.show == "nudge" else "")
        dials = (
            Grow(dial(f"dial-{name}", label, self.inputs[name], limits, self._turns[name], step))
            for name, label, limits, step in DIALS
        )
        note = _("Step {step}, loss {loss}", step=self.steps, loss=fixed(now.loss))
        return Column(
            Label(_("Drag any weight to change it"), LEAD, theme.DIM, "centre"),
            Rest(Pad(self._labelled.layout(numbers, lit, STORY), 10)),
            Row(*dials, gap=20),
            Row(
                Share(
                    big_button(
                        "apply-the-step", _("Apply the step"), Call(self._apply_step), "step"
                    ),
                    4,
                ),
                Share(big_button("reset", _("Reset"), Call(self._reset), "reset"), 3),
                Share(Label(note, STORY, theme.DIM, "right"), 4),
            ),
        )
