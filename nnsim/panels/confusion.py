"""Confusion matrices: what each class was taken for."""

from dataclasses import dataclass

from pygame import FRect

from nnsim.game.experiment import Experiment
from nnsim.messages import Text, _, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.field import CALM_SECONDS
from nnsim.ui.frame import Frame, Turn, easing
from nnsim.ui.labels import Label
from nnsim.ui.layout import Card, Column, Node, Picture, Rest, Row, Share, Square
from nnsim.ui.panel import panel
from nnsim.ui.styles import DIALOG_TITLE, HEADING, LEAD

MARGIN = 28  # for the classes' markers

Cells = tuple[tuple[int, float], ...]  # by true class, then by guess: the count, and how lit it is


@dataclass(frozen=True)
class ConfusionProps:
    names: tuple[Text, Text]
    train: Cells
    test: Cells


@panel
def confusion(props: ConfusionProps) -> Node:
    title = _(
        "How often it mixes up {first} and {second}", first=props.names[0], second=props.names[1]
    )
    text = _("Rows are the true class, and columns are the guess. Where they differ, it was wrong.")
    matrices = Row(
        _matrix(_("Training points"), props.train), _matrix(_("Test points"), props.test), gap=20
    )
    return Card(
        Column(Label(title, HEADING), Rest(matrices), Label(text, colour=theme.DIM)), 14, 12
    )


def _matrix(title: Text, cells: Cells) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        pitch = (rect.w - MARGIN) / 2
        for index, (count, lit) in enumerate(cells):
            truth, guess = divmod(index, 2)
            cell = FRect(
                rect.x + MARGIN + guess * pitch,
                rect.y + MARGIN + truth * pitch,
                pitch - 4,
                pitch - 4,
            )
            if truth == guess:
                canvas.marker(truth, (cell.centerx, rect.y + MARGIN / 2), 20)
                canvas.marker(truth, (rect.x + MARGIN / 2, cell.centery), 20)
            colour = theme.CLASSES[truth] if truth == guess else theme.WRONG
            canvas.rect(cell, theme.mix(theme.WELL, colour, 0.45 * lit), 8)
            canvas.label(
                verbatim(f"{count:,}"),
                cell.center,
                DIALOG_TITLE if pitch > 80 else HEADING,
                theme.TEXT,
            )

    return Share(
        Column(Label(title, LEAD.strong, align="centre"), Rest(Square(Picture(draw))), gap=4)
    )


class ConfusionPanel:
    """The cells light up slowly, so that a network that thrashes does not make them flash."""

    props: ConfusionProps

    def __init__(self) -> None:
        self._lit: list[float] = []
        self._waited = 0.0

    def update(self, frame: Frame, experiment: Experiment) -> None:
        self._waited += frame.elapsed
        if self._lit and experiment.playback.running and not frame.is_turn(Turn.EDGES):
            return
        rows = [row for score in experiment.scores() for row in score.confusion().tolist()]
        counts = [count for row in rows for count in row]
        targets = [(count / max(sum(row), 1)) ** 0.5 for row in rows for count in row]
        share, self._waited = easing(self._waited, CALM_SECONDS), 0
        pairs = zip(self._lit or targets, targets, strict=True)
        self._lit = [
            lit + (target - lit) * share if abs(target - lit) > 0.01 else target
            for lit, target in pairs
        ]
        frame.animating |= self._lit != targets
        cells = tuple(zip(counts, (round(lit, 1) for lit in self._lit), strict=True))
        names = experiment.data.class_name(0, 14), experiment.data.class_name(1, 14)
        self.props = ConfusionProps(names, cells[:4], cells[4:])

    def layout(self) -> Node:
        return confusion(self.props)
