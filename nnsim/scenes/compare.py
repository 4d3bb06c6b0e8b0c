"""Variants of the sandbox's setup train side by side. Pressing one takes it back to the sandbox."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.core.points import Points
from nnsim.core.slices import Slice
from nnsim.files.runs import SavedRun
from nnsim.game.comparison import Comparison, Variant, variable_settings
from nnsim.game.settings import SPECS, shown
from nnsim.game.snapshot import Snapshot
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _, verbatim
from nnsim.panels.transport import start_button
from nnsim.scenes.base import Scene, page
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.destinations import ToSandbox
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.chart import Chart
from nnsim.ui.figures.field import glimpse, shaded
from nnsim.ui.figures.plane import Dots, on_plane, scatter
from nnsim.ui.figures.shades import ColourMap, Curve, Shades
from nnsim.ui.figures.shading import GridPass, palette
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, OneLine, swatch
from nnsim.ui.layout import (
    Card,
    Column,
    Grow,
    Node,
    Pad,
    Picture,
    Rest,
    Row,
    Share,
    Square,
    Stack,
    TallestFit,
    grid,
    halves,
)
from nnsim.ui.numbers import figure
from nnsim.ui.panel import Filled, Slot, panel
from nnsim.ui.styles import BUTTON, HEADING
from nnsim.ui.widgets import Button, Pressable, caption, stepper

FINEST, MOST_DOTS, CURVE_POINTS = 32, 80, 40
GRAPH_SECONDS = 0.25
COLOURS = (*theme.CLASSES, theme.WRONG, theme.FORWARD)
DISSENT = palette(theme.WELL, (110, 40, 110), theme.BACKWARD)


@panel
def _frame_of_tile(index: int, value: Text, adopt: Effect) -> Node:
    top = Row(
        swatch(COLOURS[index], 10, 4),
        Grow(OneLine(value, BUTTON)),
        Grow(Slot(f"score-{index}")),
        gap=4,
    )
    inside = Pad(Column(top, Rest(Square(Slot(f"field-{index}"))), gap=3), 6, 5)
    return Pressable(inside, f"variant-{index + 1}", adopt, colour=COLOURS[index])


@panel
def _tiles(tiles: tuple[Node, ...]) -> Node:
    across = 2 if len(tiles) <= 4 else 3 if len(tiles) <= 9 and len(tiles) != 8 else 4
    return grid(tiles, across, 8, -(-len(tiles) // across))


@panel
def _score(text: Text) -> Node:
    return OneLine(text, BUTTON, theme.POSITIVE, "right")


@dataclass(frozen=True, eq=False)
class Curves:
    lines: list[Array]  # for each variant, rows of the step and the loss
    is_test: bool
    is_growing: bool


@panel
def _graph(curves: Curves, pointed: int | None) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        last = max(20, *(line[-1, 0] for line in curves.lines))
        # One variant that runs wild must not flatten the others.
        start = float(np.median([line[0, 1] for line in curves.lines]))
        chart = Chart.within(rect, (0, last), (0, max(1.25 * start, 0.01)))
        canvas.include(canvas.record(lambda: chart.draw_axes(canvas)))
        width = 0 if curves.is_growing else 1.5  # twelve wide ones would hold up the frame
        for index, line in enumerate(curves.lines):
            colour = COLOURS[index] if pointed in (None, index) else theme.BORDER
            chart.curve(canvas, line[:, 0], line[:, 1], colour, width)
        if pointed is not None:
            steps, losses = curves.lines[pointed].T
            chart.curve(canvas, steps, losses, COLOURS[pointed], 3)

    title = _("Loss on the test points") if curves.is_test else _("Loss on the training points")
    return Card(Column(Label(title, BUTTON), Rest(Picture(draw))), 10, 8)


@panel
def _dissent(shades: Shades, dots: Dots) -> Node:
    text = _(
        "Where they disagree. Only their starting weights differ, so there the data does not "
        "decide."
    )
    words = TallestFit(Label(text), Label(_("Where they disagree")))
    return Card(Row(Share(Square(Stack(shaded(shades), scatter(dots))), 3), Share(words, 2)))


@panel
def _controls(
    setting: str, turn: Callable[[int], Effect], is_running: bool, is_turbo: bool, advice: Text
) -> Node:
    start = replace(start_button(is_running, is_next=True), effect=Intent.START)
    buttons = Row(
        Grow(start, 2),
        Grow(Button("turbo", _("Turbo"), Intent.TURBO, chosen=is_turbo)),
        Grow(Button("reset", _("Reset"), Intent.RESET)),
    )
    varied = stepper("varied", caption(_("What differs")), SPECS[setting].label, turn)
    return Card(Column(varied, buttons, Label(advice, colour=theme.DIM)), 10, 8)


class Compare(Scene):
    name = "compare"
    comparison: Comparison

    def compare(self, setup: Snapshot, slice: Slice) -> Effect:
        self._setup, self._slice = setup, slice
        self._vary("learning_rate")
        return None

    def _vary(self, setting: str) -> None:
        self.comparison = Comparison(self._setup, setting)
        variants = self.comparison.variants
        self._grid = GridPass()  # one for all, as twelve large ones would fill the memory
        self._shades: dict[int, Shades] = {}
        self._answers: dict[int, Array] = {}
        self._dots = [Dots(self._few(each.snapshot)) for each in variants]
        self._shown: list[object] = [None] * len(variants)
        self._scores = [NO_TEXT] * len(variants)
        self._graphed: tuple[object, float] = (None, -1.0)
        self._dissent: Shades | None = None
        self._pointed: int | None = None
        self._next = 0

    def _few(self, snapshot: Snapshot) -> Points:
        data = snapshot.data
        return on_plane(data.train, self._slice, len(data.class_names)).few(MOST_DOTS)

    def _turn(self, way: int) -> None:
        names, was = variable_settings(self._setup), self.comparison
        self._vary(names[(names.index(was.setting) + way) % len(names)])
        self.comparison.running, self.comparison.is_turbo = was.running, was.is_turbo

    def _adopt(self, index: int) -> Effect:
        variant = self.comparison.variants[index]
        return ToSandbox(SavedRun(variant.snapshot, variant.marks))

    @property
    def is_moving(self) -> bool:
        return self.comparison.running

    def tick(self) -> Effect:
        self.comparison.tick()
        return None

    def work(self, has_time: Callable[[], bool]) -> None:
        self.comparison.work(has_time)

    def on_intent(self, intent: Intent) -> Effect:
        comparison = self.comparison
        if intent is Intent.START:
            comparison.running = not comparison.running
        elif intent is Intent.TURBO:
            comparison.is_turbo = not comparison.is_turbo
            comparison.running |= comparison.is_turbo
        elif intent is Intent.RESET:
            self._vary(comparison.setting)
        return super().on_intent(intent)

    def update(self, frame: Frame) -> None:
        variants, is_running = self.comparison.variants, self.comparison.running
        # In training, one field is renewed on each frame.
        self._next = (self._next + 1) % max(len(variants), 6)
        for index, variant in enumerate(variants):
            is_due = index == self._next or not is_running or self._shown[index] is None
            # Once it is paused, each field is shown as it is, with no easing.
            if is_due and self._shown[index] != (variant.snapshot, is_running):
                self._renew(index, variant)
        pointed = (i for i in range(len(variants)) if f"variant-{i + 1}" in frame.input.pointed)
        self._pointed = next(pointed, None)
        steps = [is_running, *(variant.snapshot.step for variant in variants)]
        is_late = frame.time - self._graphed[1] >= GRAPH_SECONDS
        if steps != self._graphed[0] and (is_late or not is_running):
            self._graphed, self._curves = (steps, frame.time), _curves_of(variants, is_running)
            if self.comparison.setting == "seed":
                self._dissent = self._disagreement()

    def _disagreement(self) -> Shades:
        answers = list(self._answers.values())
        if self._slice.is_line and self._setup.data.target:  # all the curves, and their mean
            rows = np.nan_to_num([each[0] for each in answers]).clip(-100, 100)
            return Curve(rows, np.vstack([rows.mean(axis=0), rows]))
        return ColourMap(2 * self.comparison.disagreement(answers) - 1, np.zeros(1), DISSENT)

    def _renew(self, index: int, variant: Variant) -> None:
        self._shown[index] = (variant.snapshot, self.comparison.running)
        train, test = variant.scores
        network, points = variant.snapshot.network, self._dots[index].points
        self._grid.refresh(network, FINEST, self._slice)
        before = self._shades.get(index) if self.comparison.running else None
        self._shades[index] = glimpse(self._grid, before, points)
        self._answers[index] = self._grid.spots.answers().reshape(FINEST, -1)
        score = verbatim(
            figure((test if len(test.labels) else train).figure, train.error is not None)
        )
        self._scores[index] = _("blew up") if variant.diverged else score

    def layout(self, screen: Screen) -> Node:
        comparison, data = self.comparison, self._setup.data
        frames, slots = [], {}
        for index, variant in enumerate(comparison.variants):
            value = shown(comparison.setting, variant.value)
            frames.append(_frame_of_tile(index, value, Call(self._adopt, index)))
            slots[f"score-{index}"] = _score(self._scores[index])
            slots[f"field-{index}"] = Stack(shaded(self._shades[index]), scatter(self._dots[index]))
        baseline = data.baselines[bool(len(data.test))]
        advice = _(
            "Press one to carry on with it. Its score is its accuracy; guessing gets {baseline}."
        )
        if data.target:
            advice = _(
                "Press one to carry on with it. Its score is its error; guessing is off by "
                "{baseline}."
            )
        advice = advice.of(baseline=figure(baseline, data.target is not None))
        controls = _controls(
            comparison.setting, self._turn, comparison.running, comparison.is_turbo, advice
        )
        slots |= {"graph": _graph(self._curves, self._pointed), "step": _step(self._graphed_step)}
        if self._dissent:
            slots["dissent"] = _dissent(self._dissent, self._dots[0])
        whole = _arrangement(_tiles(tuple(frames)), controls, bool(self._dissent), screen.upright)
        return Filled(whole, slots)

    @property
    def _graphed_step(self) -> int:
        return int(max(line[-1, 0] for line in self._curves.lines))


@panel
def _step(step: int) -> Node:
    return OneLine(_("Step {step:,}", step=step), HEADING, theme.DIM, "right")


@panel
def _arrangement(tiles: Node, controls: Node, has_dissent: bool, upright: bool) -> Node:
    dissent = Rest(Slot("dissent")) if has_dissent else None
    side: Node = Column(controls, Rest(Slot("graph")), dissent)
    if upright:
        side = Row(Share(Column(controls, dissent)), Share(Slot("graph")))
    return page(_("Compare"), Pad(Slot("step"), 8), halves(tiles, side, upright, (2, 1)))


def _curves_of(variants: list[Variant], is_growing: bool) -> Curves:
    is_test = len(variants[0].snapshot.data.test) > 0
    lines = []
    for variant in variants:
        marks = np.nan_to_num(np.array(variant.marks, float))[:, (0, 1 + is_test)]
        lines.append(marks[np.unique(np.linspace(0, len(marks) - 1, CURVE_POINTS).astype(int))])
    return Curves(lines, is_test, is_growing)
