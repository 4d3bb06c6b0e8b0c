"""Exhibits with bars: the fading of the gradient, and what training costs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log10
from typing import Any

from pygame import FRect

from nnsim.core.activations import ACTIVATIONS
from nnsim.game.experiment import Experiment
from nnsim.game.kinds import MAX_LAYERS, MAX_NEURONS
from nnsim.game.settings import Settings
from nnsim.scenes.base import Shell
from nnsim.scenes.learn.exhibit import Exhibit, dial
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import assign
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.layout import box, columns, cut_bottom, cut_left, cut_right, cut_top, inset, rows
from nnsim.ui.numbers import fixed, scientific
from nnsim.ui.widgets import button, choices

MOST_LAYERS = 10
STEEPEST_AT = {"sigmoid": 0.0, "relu": 1.0}


def tiny(value: float) -> str:
    return fixed(value) if value >= 0.001 else scientific(value)


def draw_bars(
    ui: Ui, rect: FRect, bars: Sequence[tuple[str, float, str]], slots: int, lit: int = -1
) -> None:
    """Each bar is a label, a length from 0 to 1, and its value as text."""
    for index, (row, (label, share, text)) in enumerate(
        zip(rows(rect, slots, 2), bars, strict=False)
    ):
        colour = theme.TEXT if lit in (-1, index) else theme.DIM
        ui.text(label, cut_left(row, 86), 20, colour)
        ui.text(text, cut_right(row, 68), 20, colour, "right", bold=index == lit)
        length = ui.ease(f"bar {rect.x} {label}", share)
        track = box(row.center, row.w, min(row.h - 8, 22))
        ui.rect(track, theme.WELL, 3)
        if length * track.w > 0.3:
            ui.rect(FRect(track.topleft, (length * track.w, track.h)), theme.BACKWARD, 3)


class Bound(Exhibit):
    """The most of the signal that so many layers' slopes can let through."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        self.layers, self.name = setup.get("layers", 3), "sigmoid"

    def _slope(self) -> float:
        return float(ACTIVATIONS[self.name].at(STEEPEST_AT[self.name])[1])

    def values(self) -> dict[str, str]:
        slope = self._slope()
        return {"slope": f"{slope:g}", "n": str(self.layers), "left": tiny(slope**self.layers)}

    def draw(self, ui: Ui, rect: FRect) -> None:
        names = {name: name for name in STEEPEST_AT}
        choices(
            ui, cut_top(rect, 48), names, self.name, lambda name: assign(self, "name", name), 20
        )
        dial(
            ui,
            cut_bottom(rect, 70),
            "Layers",
            self.layers,
            (1, MOST_LAYERS),
            lambda n: setattr(self, "layers", int(n)),
            1,
        )
        shares = [self._slope() ** count for count in range(1, MOST_LAYERS + 1)]
        bars = [
            (f"{i + 1} layer{'s' * (i > 0)}", share, tiny(share)) for i, share in enumerate(shares)
        ]
        draw_bars(ui, rect, bars, MOST_LAYERS, self.layers - 1)


class Gradients(Exhibit):
    """Measured gradients, layer by layer. Setup: `layers`."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        self._build(setup.get("layers", MAX_LAYERS), 1)

    def _build(self, layers: float, seed: int) -> None:
        self.settings = Settings(shape="circle", hidden=(8,) * int(layers), seed=seed)
        self.sizes = {
            name: Experiment(replace(self.settings, activation=name)).trace().gradient_sizes()
            for name in STEEPEST_AT
        }

    def values(self) -> dict[str, str]:
        return {name: tiny(sizes[0]) for name, sizes in self.sizes.items()}

    def draw(self, ui: Ui, rect: FRect) -> None:
        layers, seed = len(self.settings.hidden), self.settings.seed
        controls = cut_bottom(rect, 70)
        button(
            ui,
            cut_bottom(cut_right(controls, 170, 20), 52),
            "New weights",
            lambda: self._build(layers, seed + 1),
            size=20,
        )
        dial(
            ui,
            controls,
            "Hidden layers",
            layers,
            (1, MAX_LAYERS),
            lambda n: self._build(n, seed),
            1,
        )
        ui.text(
            "Mean size of the gradient. Each fifth of a bar is ten times more.",
            cut_bottom(rect, 26),
            18,
            theme.DIM,
            "centre",
        )
        for place, (name, sizes) in zip(columns(rect, 2, 30), self.sizes.items(), strict=True):
            ui.text(name, cut_top(place, 34), 24, align="centre", bold=True)
            labels = [*(f"layer {i + 1}" for i in range(layers)), "output"]
            lengths = [min(max(1 + log10(max(size, 1e-9)) / 5, 0), 1) for size in sizes]
            draw_bars(
                ui, place, list(zip(labels, lengths, map(tiny, sizes), strict=True)), len(sizes)
            )


class Cost(Exhibit):
    """Counts for the network that the player left in the sandbox."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        run = shell.storage.sandboxes.latest()
        self.settings = run.snapshot.settings if run else Settings()
        self.points = len(run.snapshot.data.train) if run else self.settings.points
        self.network = run.snapshot.network if run else self.settings.starting_network()
        self._diagram = Diagram(48)

    def _resize(self, layers: float, width: float) -> None:
        self.settings = replace(self.settings, hidden=(int(width),) * int(layers), weights=())
        self.network = self.settings.starting_network()

    def values(self) -> dict[str, str]:
        weights = len(self.network.parameters)
        counts = {"weights": weights, "points": self.points, "forward": weights * self.points}
        counts |= {"backward": 2 * counts["forward"], "step": 3 * counts["forward"]}
        return {name: f"{count:,}" for name, count in counts.items()}

    def draw(self, ui: Ui, rect: FRect) -> None:
        hidden = self.settings.hidden
        layers, width = len(hidden), max(hidden, default=4)
        left, right = columns(cut_bottom(rect, 70), 2, 24)
        dial(
            ui, left, "Hidden layers", layers, (0, MAX_LAYERS), lambda n: self._resize(n, width), 1
        )
        dial(
            ui,
            right,
            "Neurons in each",
            width,
            (1, MAX_NEURONS),
            lambda n: self._resize(layers, n),
            1,
        )
        self._diagram.draw(ui, inset(rect, 12, 4), self.network)
