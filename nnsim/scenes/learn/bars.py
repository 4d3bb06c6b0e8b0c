"""Exhibits with bars: the fading of the gradient, and what training costs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import log10
from typing import Any

from pygame import FRect

from nnsim.core.activations import ACTIVATIONS
from nnsim.game.experiment import Experiment
from nnsim.game.kinds import MAX_LAYERS, MAX_NEURONS
from nnsim.game.settings import Settings, shown
from nnsim.messages import Text, _, local, plural
from nnsim.scenes.base import Services
from nnsim.scenes.learn.exhibit import Exhibit, big_button, dial, picker
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.effects import Call
from nnsim.ui.figures.wiring import LiveWiring, wiring
from nnsim.ui.frame import Frame
from nnsim.ui.geometry import box
from nnsim.ui.labels import Label, OneLine, number
from nnsim.ui.layout import Column, Grow, Middle, Node, Pad, Picture, Rest, Row, Share
from nnsim.ui.numbers import fixed, scientific
from nnsim.ui.styles import HEADING, LEAD, STORY, TITLE

MOST_LAYERS = 10
STEEPEST_AT = {"sigmoid": 0.0, "relu": 1.0}


def tiny(value: float) -> str:
    return fixed(value) if value >= 0.001 else scientific(value)


def bars(id: str, entries: Sequence[tuple[Text, float, str]], lit: int = -1) -> Node:
    """Each entry is a label, a length from 0 to 1, and its value as text."""
    labels = tuple(entry[0] for entry in entries)

    def line(index: int, label: Text, share: float, text: str) -> Node:
        def draw(canvas: Canvas, rect: FRect) -> None:
            track = box(rect.center, rect.w, min(rect.h - 8, 22))
            canvas.rect(track, theme.WELL, 3)
            if (length := canvas.eased(f"{id}-{index}", share) * track.w) > 0.3:
                canvas.rect(FRect(track.topleft, (length, track.h)), theme.BACKWARD, 3)

        colour = theme.TEXT if lit in (-1, index) else theme.DIM
        value = number(text, HEADING if index == lit else STORY, colour, "0.0e−00")
        return Rest(Row(OneLine(label, STORY, colour, like=labels), Grow(Picture(draw)), value))

    return Column(*(line(index, *entry) for index, entry in enumerate(entries)), gap=2)


class Bound(Exhibit):
    """The most of the signal that so many layers' slopes can let through."""

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        self.layers, self.name = setup.get("layers", 3), "sigmoid"

    def _slope(self) -> float:
        return float(ACTIVATIONS[self.name].at(STEEPEST_AT[self.name])[1])

    def values(self) -> dict[str, str]:
        slope = self._slope()
        return {
            "slope": local(f"{slope:g}"),
            "n": str(self.layers),
            "left": tiny(slope**self.layers),
        }

    def _choose(self, name: str) -> None:
        self.name = name

    def _set_layers(self, layers: float) -> None:
        self.layers = int(layers)

    def layout(self) -> Node:
        shares = {count: self._slope() ** count for count in range(1, MOST_LAYERS + 1)}
        entries = [
            (plural("{count} layer", "{count} layers", n), share, tiny(share))
            for n, share in shares.items()
        ]
        return Column(
            picker(
                {name: shown("activation", name) for name in STEEPEST_AT}, self.name, self._choose
            ),
            Rest(bars("bound", entries, self.layers - 1)),
            dial("layers", _("Layers"), self.layers, (1, MOST_LAYERS), self._set_layers, 1),
        )


class Gradients(Exhibit):
    """Measured gradients, layer by layer. Setup: `layers`."""

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        self._build(setup.get("layers", MAX_LAYERS), 1)

    def _build(self, layers: float, seed: int) -> None:
        self.settings = Settings(shape="circle", hidden=(8,) * int(layers), seed=seed)
        self.sizes = {
            name: Experiment(replace(self.settings, activation=name)).trace().gradient_sizes()
            for name in STEEPEST_AT
        }

    def values(self) -> dict[str, str]:
        return {name: tiny(sizes[0]) for name, sizes in self.sizes.items()}

    def _set_layers(self, layers: float) -> None:
        self._build(layers, self.settings.seed)

    def layout(self) -> Node:
        layers, seed = len(self.settings.hidden), self.settings.seed
        labels = [*(_("layer {number}", number=i + 1) for i in range(layers)), _("output")]

        def column(name: str, sizes: Sequence[float]) -> Node:
            lengths = [min(max(1 + log10(max(size, 1e-9)) / 5, 0), 1) for size in sizes]
            entries = list(zip(labels, lengths, map(tiny, sizes), strict=True))
            return Share(
                Column(
                    Label(shown("activation", name), TITLE, align="centre"),
                    Rest(bars(name, entries)),
                )
            )

        note = _("Mean size of the gradient. Each fifth of a bar is ten times more.")
        depth = dial(
            "hidden-layers", _("Hidden layers"), layers, (1, MAX_LAYERS), self._set_layers, 1
        )
        fresh = big_button("new-weights", _("New weights"), Call(self._build, layers, seed + 1))
        return Column(
            Rest(Row(*(column(*pair) for pair in self.sizes.items()), gap=30)),
            Label(note, LEAD, theme.DIM, "centre"),
            Row(Grow(depth), Middle(fresh), gap=20),
        )


class Cost(Exhibit):
    """Counts for the network that the player left in the sandbox."""

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        run = services.storage.sandboxes.latest()
        self.settings = run.snapshot.settings if run else Settings()
        self.points = len(run.snapshot.data.train) if run else self.settings.points
        self.network = run.snapshot.network if run else self.settings.starting_network()
        self._wiring = LiveWiring(48)

    def _resize(self, layers: float, width: float) -> None:
        self.settings = replace(self.settings, hidden=(int(width),) * int(layers), weights=())
        self.network = self.settings.starting_network()

    def values(self) -> dict[str, str]:
        weights = len(self.network.parameters)
        counts = {"weights": weights, "points": self.points, "forward": weights * self.points}
        counts |= {"backward": 2 * counts["forward"], "step": 3 * counts["forward"]}
        return {name: local(f"{count:,}") for name, count in counts.items()}

    def update(self, frame: Frame) -> None:
        self._wiring.update(frame, self.network, calm=False)

    def layout(self) -> Node:
        layers, width = len(self.settings.hidden), max(self.settings.hidden, default=4)
        dials = (
            dial(
                "hidden-layers",
                _("Hidden layers"),
                layers,
                (0, MAX_LAYERS),
                partial(self._resize, width=width),
                1,
            ),
            dial(
                "neurons-in-each",
                _("Neurons in each"),
                width,
                (1, MAX_NEURONS),
                partial(self._resize, layers),
                1,
            ),
        )
        return Column(Rest(Pad(wiring(self._wiring.shown), 12, 4)), Row(*map(Share, dials), gap=24))
