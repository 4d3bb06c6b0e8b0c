"""A gallery of the pictures that it gets most wrong."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.core.propagation import Pass
from nnsim.game.experiment import Experiment
from nnsim.game.own_words import shortened
from nnsim.messages import Text, _, joined
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.effects import Call
from nnsim.ui.figures.sight import pixel_picture
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import Column, Node, Pad, Picture, Rest, grid
from nnsim.ui.numbers import rough_chance
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, BUTTON
from nnsim.ui.widgets import Pressable

MOST = 18


@dataclass(frozen=True, eq=False)
class Mistake:
    pixels: Array
    truth: str
    answer: str
    chance: float  # that it gives its answer


@dataclass(frozen=True, eq=False)
class Mistakes:
    summary: Text
    worst: list[Mistake]

    @classmethod
    def of(cls, experiment: Experiment) -> "Mistakes":
        data = experiment.data
        points = data.test if len(data.test) else data.scored
        judged = Pass(experiment.network, points)
        with np.errstate(all="ignore"):
            judged.forward()
            order = np.lexsort([-judged.losses(), ~judged.wrong()])[:MOST]
            chances = np.nan_to_num(judged.chances().max(axis=0))
        names, answers, wrong = data.class_names, judged.answers(), int(judged.wrong().sum())
        worst = [
            Mistake(points.xy[i], names[points.labels[i]], names[answers[i]], float(chances[i]))
            for i in order
        ]
        text = _("It gets {wrong:,} of {count:,} new pictures wrong. The hardest come first.")
        if not len(data.test):
            text = _("It gets {wrong:,} of its {count:,} examples wrong. The hardest come first.")
        return cls(text.of(wrong=wrong, count=len(points)), worst)


@panel
def gallery(mistakes: Mistakes, look_at: Callable[[Array], None]) -> Node:
    def tile(index: int, mistake: Mistake, fits: Callable[[Text], bool]) -> Node:
        colour = theme.GOOD if mistake.answer == mistake.truth else theme.WRONG
        truth = _("It is {name}", name=shortened(mistake.truth, 9))
        chance = rough_chance(mistake.chance)
        for longest in range(7, 1, -1):  # the name gives way, so that the chance shows
            name = shortened(mistake.answer, longest)
            if fits(said := _("Says {name}: {chance}", name=name, chance=chance)):
                break
        words = (OneLine(truth, BODY, theme.DIM, "centre"), OneLine(said, BUTTON, colour, "centre"))
        inside = Pad(Column(Rest(pixel_picture(mistake.pixels)), *words, gap=0), 4, 6)
        return Pressable(
            inside, f"mistake-{index + 1}", Call(_look, look_at, mistake), colour=colour
        )

    def draw(canvas: Canvas, rect: FRect) -> None:
        is_brief = all(len(each.answer + each.truth) <= 2 for each in mistakes.worst)
        across, down = (
            min(6, int(rect.w / (135 if is_brief else 200))),
            max(1, min(3, int(rect.h / 130))),
        )

        def fits(text: Text) -> bool:
            return canvas.text_width(text, BUTTON) <= rect.w / across - 18

        tiles = [tile(*each, fits) for each in enumerate(mistakes.worst[: across * down])]
        grid(tiles, across, 6, down).draw(canvas, rect)

    advice = _("Press one to put it on the pad.")
    return Column(Label(joined([mistakes.summary, advice]), colour=theme.DIM), Rest(Picture(draw)))


def _look(look_at: Callable[[Array], None], mistake: Mistake) -> None:
    look_at(mistake.pixels)
