"""What each class was taken for; or, for a number, each answer against the truth."""

import numpy as np
from pygame import FRect

from nnsim.core.points import EXTENT, Points
from nnsim.game.axes import Axis
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.scores import Score
from nnsim.messages import Text, _, local, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.axes import WithAxes
from nnsim.ui.figures.field import CALM_SECONDS
from nnsim.ui.figures.keys import class_key
from nnsim.ui.figures.plane import Dots, draw_dots
from nnsim.ui.frame import Frame, Turn, easing
from nnsim.ui.labels import Label
from nnsim.ui.layout import (
    AtLeast,
    Card,
    Column,
    Grow,
    Node,
    Picture,
    Rest,
    Row,
    Share,
    Square,
    TallestFit,
)
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, DIALOG_TITLE, HEADING, LEAD

MARGIN = 28  # for the classes' markers
MOST_DOTS = 400
TITLES = (_("In training"), _("In the test"))

Cells = tuple[tuple[int, float], ...]  # by true class, then by guess: the count, and how lit it is


def _pair(title: Text, pictures: list[Node], text: Text, key: Node | None = None) -> Node:
    halves = (
        Share(Column(Label(name, LEAD.strong, align="centre"), Rest(picture), gap=4))
        for name, picture in zip(TITLES, pictures, strict=True)
    )
    pair = Grow(AtLeast(Row(*halves, gap=20), 0, LEAD.pitch + 70))
    heading, help = Label(title, HEADING), Label(text, colour=theme.DIM)
    body = TallestFit(Column(heading, pair, key, help), Column(heading, pair, key), Column(pair))
    return Card(body, 14, 12)


@panel
def confusion(data: Data, train: Cells, test: Cells) -> Node:
    names = [data.class_name(label, 14) for label in range(len(data.class_names))]
    is_brief = len(names) > 5 and all(len(str(name)) == 1 for name in names)  # such as digits
    matrices = [_matrix(cells, names, is_brief) for cells in (train, test)]
    title = _("Which classes it mixes up")
    if len(names) == 2:
        title = _("How often it mixes up {first} and {second}", first=names[0], second=names[1])
    text = _("Rows are the true class, and columns are the guess. Where they differ, it was wrong.")
    return _pair(title, matrices, text, None if is_brief else class_key(data))


def _matrix(cells: Cells, names: list[Text], is_brief: bool) -> Node:
    classes = len(names)

    def draw(canvas: Canvas, rect: FRect) -> None:
        pitch = (rect.w - MARGIN) / classes
        gap, size = min(4, pitch / 12), min(20, pitch - 2)
        style = DIALOG_TITLE if pitch > 80 else HEADING if pitch > 56 else BODY
        for index, (count, lit) in enumerate(cells):
            truth, guess = divmod(index, classes)
            corner = (rect.x + MARGIN + guess * pitch, rect.y + MARGIN + truth * pitch)
            cell = FRect(corner, (pitch - gap, pitch - gap))
            heads = ((cell.centerx, rect.y + MARGIN / 2), (rect.x + MARGIN / 2, cell.centery))
            for spot in heads if truth == guess else ():
                if is_brief and pitch >= BODY.size:
                    canvas.label(names[truth], spot, BODY.strong, theme.CLASSES[truth])
                else:
                    canvas.marker(truth, spot, size)
            colour = theme.CLASSES[truth] if truth == guess else theme.WRONG
            canvas.rect(cell, theme.mix(theme.WELL, colour, 0.45 * lit), 2 * gap)
            # In a crowded matrix, a count that has no room is told by its colour alone.
            text = verbatim(local(f"{count:,}"))
            fits = next(
                (s for s in (style, BODY) if canvas.text_width(text, s) <= pitch >= s.size),
                None,
            )
            if fits and (count or classes <= 5):
                canvas.label(text, cell.center, fits, theme.TEXT)

    return Square(Picture(draw))


@panel
def misses(target: Axis, train: Points, test: Points) -> Node:
    def picture(points: Points) -> Node:
        def draw(canvas: Canvas, rect: FRect) -> None:
            canvas.rect(rect, theme.WELL)
            canvas.line([rect.bottomleft, rect.topright], theme.WHITE, 1.5)
            draw_dots(canvas, rect, Dots(points), 7)

        return WithAxes(Picture(draw), (target, target))

    text = _("Across is the true number, and up is the answer. Perfect answers lie on the line.")
    return _pair(_("How far off it is"), [picture(train), picture(test)], text)


def _against_truth(score: Score) -> Points:
    labels = score.labels[:MOST_DOTS]
    spots = np.column_stack([labels, np.nan_to_num(score.answers[:MOST_DOTS])])
    return Points(spots.clip(-EXTENT, EXTENT), labels)


class ConfusionPanel:
    """The cells light up slowly, so that a network that thrashes does not make them flash."""

    def __init__(self) -> None:
        self._lit: list[float] = []
        self._waited = 0.0
        self._shown: tuple[object, object] = (None, None)  # the data, and the version
        self._cells: tuple[Data, Cells, Cells] = (Data(), (), ())
        self._misses: tuple[Axis, Points, Points] | None = None

    def update(self, frame: Frame, experiment: Experiment) -> None:
        data, (train, test), (shown, version) = experiment.data, experiment.scores(), self._shown
        self._waited += frame.elapsed
        if shown is data and experiment.playback.running and not frame.is_turn(Turn.EDGES):
            return
        self._shown = data, experiment.version
        if data.target:
            if version != experiment.version:
                self._misses = data.target, _against_truth(train), _against_truth(test)
            return
        classes, self._misses = len(data.class_names), None
        rows = [row for score in (train, test) for row in score.confusion(classes).tolist()]
        counts = [count for row in rows for count in row]
        targets = [(count / max(sum(row), 1)) ** 0.5 for row in rows for count in row]
        share, self._waited = easing(self._waited, CALM_SECONDS), 0
        pairs = zip(self._lit if len(self._lit) == len(targets) else targets, targets, strict=True)
        self._lit = [
            lit + (target - lit) * share if abs(target - lit) > 0.01 else target
            for lit, target in pairs
        ]
        frame.animating |= self._lit != targets
        cells = tuple(zip(counts, (round(lit, 1) for lit in self._lit), strict=True))
        self._cells = data, cells[: classes**2], cells[classes**2 :]

    def layout(self) -> Node:
        return misses(*self._misses) if self._misses else confusion(*self._cells)
