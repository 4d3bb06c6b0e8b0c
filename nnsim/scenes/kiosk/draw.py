"""Paint a pattern: the network trains on whatever is painted, as it is painted."""

from collections.abc import Callable

import numpy as np
import pygame
from pygame import FRect

from nnsim.core.points import Points
from nnsim.game import stamps
from nnsim.game.commands import AddPoints, Command, UseData
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings
from nnsim.messages import Text, _
from nnsim.panels.brushes import paint
from nnsim.scenes.base import Scene, Services, page, square_beside
from nnsim.ui import fonts, theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.field import Shading, shaded
from nnsim.ui.figures.plane import Dots, draw_dots
from nnsim.ui.figures.replay import LiveNetwork
from nnsim.ui.frame import Frame
from nnsim.ui.icons import CLASS_ICONS
from nnsim.ui.labels import Label, icon
from nnsim.ui.layout import (
    AtLeast,
    Card,
    Column,
    Middle,
    Node,
    Pad,
    Picture,
    Rest,
    Row,
    Share,
    Square,
    Stack,
    flow,
)
from nnsim.ui.numbers import percent
from nnsim.ui.panel import panel
from nnsim.ui.prompt import Prompt
from nnsim.ui.styles import BANNER, SIGN, TITLE
from nnsim.ui.widgets import Button

LEARNER = Settings(hidden=(14, 14, 10), optimizer="adam", learning_rate=0.015, l2=0.00002)
STEPS_A_TICK = 3
GOOD_ENOUGH = 0.015  # a loss; training on would only make it too stiff to learn the next stroke
MOST_POINTS = 900
COVERS = 0.19  # fresh paint replaces points this near
COLOUR_NAMES = (_("Teal"), _("Violet"))


def letter_stamp(letter: str) -> Points:
    glyph = fonts.render(letter, 200, True, theme.WHITE)
    glyph = glyph.subsurface(glyph.get_bounding_rect())
    scale = (stamps.SIDE - 4) / max(*glyph.size, 1)
    small = pygame.transform.smoothscale(
        glyph, [max(1, round(side * scale)) for side in glyph.size]
    )
    sheet = pygame.Surface((stamps.SIDE, stamps.SIDE), pygame.SRCALPHA)
    sheet.blit(small, small.get_rect(center=sheet.get_rect().center))
    return stamps.from_mask(pygame.surfarray.array_alpha(sheet).T > 60)


class DrawingScene(Scene):
    name = "draw"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.experiment, self.brush = Experiment(LEARNER, Data()), 1
        self._shading, self._network, self._dots = (
            Shading(finest=80),
            LiveNetwork(44),
            Dots(Points()),
        )

    @property
    def is_moving(self) -> bool:
        score = self.experiment.scores()[0]
        return len(set(score.labels.tolist())) == 2 and (score.loss or 0) > GOOD_ENOUGH

    @property
    def is_worth_watching(self) -> bool:
        return self.is_moving

    def tick(self) -> Effect:
        if self.is_moving:
            self.experiment.run(STEPS_A_TICK)
            self.services.frame.animating = True
        return None

    def apply(self, command: Command) -> Effect:
        if isinstance(command, AddPoints):
            old, new = self.experiment.data.train, command.points
            covered = np.any([old.distances(x, y) < COVERS for x, y in new.xy.tolist()], axis=0)
            command = UseData(Data((old[~covered] + new)[-MOST_POINTS:]), restart=False)
        self.experiment.apply(command, gesture=0)
        return None

    def _stamp_letter(self, text: str) -> Effect:
        if not text.isalnum():
            raise ValueError(_("Pick a letter."))
        return UseData(Data(letter_stamp(text.upper()[0])))

    def _fill(self) -> Effect:
        drawing = self.experiment.data.train
        return UseData(Data(stamps.ground_around(drawing, 1 - int(drawing.labels[0])) + drawing))

    def _choose_brush(self, brush: int) -> None:
        self.brush = brush

    def _paint(self, drag: Drag) -> Effect:
        return paint(self.brush, drag, self.experiment.data)

    def _ask_for_letter(self) -> Effect:
        return Prompt(_("Which letter?"), self._stamp_letter, longest=1)

    def update(self, frame: Frame) -> None:
        experiment, is_learning = self.experiment, self.is_moving
        self._shading.update(frame, experiment.network, calm=is_learning)
        wrong = experiment.scores()[0].wrong if experiment.step else None
        self._dots = self._shading.dots(frame, experiment.data.train, wrong)
        self._network.update(frame, experiment, is_learning)

    def layout(self, screen: Screen) -> Node:
        experiment, colours = self.experiment, len(set(self._dots.points.labels.tolist()))
        right = percent(experiment.scores()[0].accuracy, 0)
        learning = (
            _("Learning… {accuracy} right", accuracy=right)
            if self.is_moving
            else _("It learned your drawing!")
        )
        status = (_("Paint, or pick a stamp"), _("Now add the other colour"), learning)[colours]
        ground = shaded(self._shading.shown) if experiment.step else _blank(not colours)
        field = Square(Pad(Stack(ground, _paint_layer(self._dots, self._paint)), 4, 4))
        tools = Column(
            _status(status),
            _brushes(self.brush, self._choose_brush, Call(self._ask_for_letter), not colours),
            Rest(Pad(self._network.layout(), 16, 2)),
            _finishing(Call(self._fill) if colours == 1 else None, colours > 0),
        )
        return page(
            _("Paint a pattern"),
            Node(),
            square_beside(field, Card(tools, 14, 12), screen.upright, 520),
        )


def _stamp(make: Callable[[], Points]) -> Effect:
    return UseData(Data(make()))


@panel
def _blank(is_empty: bool) -> Node:
    invitation = Middle(
        Column(
            icon("pencil", 90, theme.BORDER),
            Label(_("Paint here"), SIGN, theme.DIM, "centre"),
            gap=20,
        )
    )
    return Card(
        invitation if is_empty else Node(),
        border=theme.ACCENT if is_empty else theme.FAINT,
        fill=theme.WELL,
    )


@panel
def _paint_layer(dots: Dots, touch: Callable[[Drag], Effect]) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        canvas.add(Control("field", rect, drag=touch))
        draw_dots(canvas, rect, dots, rect.w / 40)

    return Picture(draw)


@panel
def _status(text: Text) -> Node:
    return AtLeast(Label(text, BANNER, theme.LOSS, "centre"), 0, 48)


@panel
def _brushes(
    brush: int, choose: Callable[[int], None], ask_for_letter: Effect, is_empty: bool
) -> Node:
    colours = (
        Button(
            f"brush-{label}",
            name,
            Call(choose, label),
            icon=CLASS_ICONS[label],
            tint=theme.CLASSES[label],
            chosen=brush == label,
            style=BANNER,
        )
        for label, name in enumerate(COLOUR_NAMES)
    )
    shapes = (
        Button("heart", _("Heart"), Call(_stamp, stamps.heart), style=TITLE, primary=is_empty),
        Button("smiley", _("Smiley"), Call(_stamp, stamps.smiley), style=TITLE),
        Button("letter", _("Letter"), ask_for_letter, style=TITLE),
    )
    return Column(Row(*map(Share, colours)), Row(*map(Share, shapes)))


@panel
def _finishing(fill: Effect, can_clear: bool) -> Node:
    return flow(
        [
            Button(
                "fill-the-rest", _("Fill the rest"), fill, primary=fill is not None, style=TITLE
            ),
            Button(
                "start-again",
                _("Start again"),
                UseData(Data()) if can_clear else None,
                icon="bin",
                style=TITLE,
            ),
        ]
    )
