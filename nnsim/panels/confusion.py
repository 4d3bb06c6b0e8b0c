"""Confusion matrices: what each class was taken for."""

from pygame import FRect

from nnsim.game.experiment import Experiment
from nnsim.game.scores import Score
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.figures.plane import CALM_SECONDS
from nnsim.ui.layout import box, cells, columns, cut_bottom, cut_left, cut_top, inset, rows


def draw_confusion(ui: Ui, rect: FRect, experiment: Experiment) -> None:
    ui.panel(rect)
    inside = inset(rect, 14, 10)
    a, b = (name[:14] for name in experiment.data.class_names)
    ui.text(f"How often it mixes up {a} and {b}", cut_top(inside, 30), theme.LARGE, bold=True)
    text = "Rows are the true class, and columns are the guess. Where they differ, it was wrong."
    ui.paragraph(text, cut_bottom(inside, 44), colour=theme.DIM, middle=True)
    titles = ("Training points", "Test points")
    for place, title, score in zip(
        columns(inside, 2, 20), titles, experiment.scores(), strict=True
    ):
        _draw_matrix(ui, place, title, score)


def _draw_matrix(ui: Ui, rect: FRect, title: str, score: Score) -> None:
    side = min(rect.w, rect.h - 30)
    rect = box(rect.center, side, side + 30)
    ui.text(title, cut_top(rect, 26, 4), 18, align="centre", bold=True)
    guesses, truths = cut_top(rect, 28, 0), cut_left(rect, 28, 0)
    cut_left(guesses, 28, 0)
    for label in (0, 1):
        ui.marker(label, columns(guesses, 2)[label].center, 20)
        ui.marker(label, rows(truths, 2)[label].center, 20)
    counts = score.confusion()
    for index, cell in enumerate(cells(rect, 2, 2, 4)):
        truth, guess = divmod(index, 2)
        share = float(counts[truth, guess] / max(counts[truth].sum(), 1)) ** 0.5
        share = round(ui.ease(f"{title} {index}", share, CALM_SECONDS), 1)
        colour = theme.CLASSES[truth] if truth == guess else theme.WRONG
        ui.rect(cell, theme.mix(theme.WELL, colour, 0.45 * share), 8)
        ui.text(f"{counts[truth, guess]:,}", cell, theme.HEADING, align="centre", bold=True)
