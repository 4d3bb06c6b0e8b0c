"""The end of a game: the score counts up against the player's best, beside the last picture."""

from dataclasses import dataclass

from nnsim.messages import Text, _, local, verbatim
from nnsim.panels.high_scores import high_scores
from nnsim.storage.scores import HighScore
from nnsim.ui import theme
from nnsim.ui.effects import Effect
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, OneLine, meter
from nnsim.ui.layout import AtLeast, Card, Column, Grow, Middle, Node, Rest, Row, Share, TallestFit
from nnsim.ui.panel import Filled, Slot, panel
from nnsim.ui.particles import Fireworks
from nnsim.ui.styles import BANNER, BODY, LEAD, POSTER, STORY, TITLE
from nnsim.ui.widgets import Button

COUNT_SECONDS = 0.9

Table = tuple[Text, tuple[HighScore, ...], str]  # its title and entries, and the id of this game's


@dataclass(frozen=True)
class Result:
    score: int
    best: int  # before this game
    seed: int
    verdict: tuple[Text, ...]

    @property
    def is_best(self) -> bool:
        return self.score > self.best


class Ending:
    def __init__(self, result: Result) -> None:
        self.result, self.age, self._counted = result, 0.0, 0
        self.fireworks = Fireworks(9) if result.is_best else Fireworks(3 * bool(result.score), 0)

    def update(self, frame: Frame) -> None:
        self.fireworks.update(frame)
        self.age = self.fireworks.age
        share = 1 if frame.reduced_motion else min(self.age / COUNT_SECONDS, 1)
        self._counted = round(self.result.score * share)

    def layout(self, table: Table, sign: Effect, again: Effect) -> Node:
        return Filled(
            _card(self.result, table, sign, again), {"score": _score(self.result, self._counted)}
        )


@panel
def _score(result: Result, counted: int) -> Node:
    best = _("Your best: {score:,}", score=result.best)
    if result.is_best:
        best = (
            _("Your best was {score:,}", score=result.best)
            if result.best
            else _("Your first score")
        )
    return Column(
        OneLine(verbatim(local(f"{counted:,}")), POSTER.strong, theme.ACCENT, "centre"),
        meter(counted / max(result.best, result.score, 1), theme.ACCENT, 12),
        Label(best, LEAD, theme.DIM, "centre"),
        gap=4,
    )


@panel
def _card(result: Result, table: Table, sign: Effect, again: Effect) -> Node:
    is_good = 2 * result.score > result.best
    title = _("A new best!") if result.is_best else _("Well played!") if is_good else _("Good try!")
    number = Label(_("Game number {seed}", seed=result.seed), BODY, theme.DIM)
    initials = Button("initials", _("Add my initials"), sign, style=LEAD.strong) if sign else None
    play = Button("play-again", _("Play again"), again, icon="reset", primary=True, style=TITLE)
    words = TallestFit(
        *(
            Middle(Column(*(Label(each, style) for each in result.verdict), number, gap=gap))
            for style, gap in ((STORY, 12), (BODY, 6))
        )
    )
    return Card(
        Column(
            Label(title, BANNER, theme.GOOD if is_good else theme.TEXT, "centre"),
            AtLeast(Slot("score"), 0, 110),
            Rest(Row(Share(words), Share(high_scores(*table, LEAD)), gap=14)),
            AtLeast(Row(initials, Grow(play)), 0, 64),
        ),
        16,
        12,
        theme.ACCENT,
    )
