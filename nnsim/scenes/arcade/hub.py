"""The arcade's door: the three games, each being played by a robot."""

from functools import cached_property

from nnsim.demos.arcade_shows import FenceShow, RaceShow, Show, StormShow
from nnsim.game.settings import SEED
from nnsim.messages import Text, _
from nnsim.panels.high_scores import high_scores
from nnsim.scenes.arcade.games import GAMES, GameNumber, number_of_the_day
from nnsim.scenes.base import Scene, page
from nnsim.storage.scores import Scores
from nnsim.ui import destinations, theme
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import OK, Answer, Dialog, answer_row, dialog_box
from nnsim.ui.effects import Call, Effect
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label
from nnsim.ui.layout import SPRING, Column, Middle, Node, Pad, Rest, Row, Share, Square
from nnsim.ui.panel import Filled, Slot, panel
from nnsim.ui.prompt import Prompt
from nnsim.ui.styles import PROSE, SIGN, STORY
from nnsim.ui.widgets import Button, Pressable

COARSE = 56  # three fields move at once


class ScoreBoard(Dialog):
    def __init__(self, scores: Scores, is_earlier: bool = False) -> None:
        self._scores, self._is_earlier = scores, is_earlier

    def layout(self, screen: Screen) -> Node:
        scores = self._scores
        earlier = {name: name for name in GAMES if scores.table(name)}
        keys = earlier if self._is_earlier else {name: game.table for name, game in GAMES.items()}
        tables = (
            Share(high_scores(GAMES[name].title, tuple(scores.table(key)), "", STORY))
            for name, key in keys.items()
        )
        other = Answer("earlier-rules", _("Earlier rules"), ScoreBoard(scores, True))
        answers = [other, OK] if earlier and not self._is_earlier else [OK]
        title = _("High scores under the earlier rules") if self._is_earlier else scores.title
        return dialog_box(title, Row(*tables), answer_row(answers), width=960)


class Arcade(Scene):
    name = "arcade"

    @property
    def address(self) -> str:
        return "arcade"

    @property
    def is_moving(self) -> bool:
        return True

    @cached_property
    def shows(self) -> dict[str, Show]:
        return {
            "fence": FenceShow(1, COARSE),
            "storm": StormShow(1, COARSE),
            "race": RaceShow(1, COARSE),
        }

    @property
    def _number(self) -> GameNumber:
        return self.services.kept(GameNumber, GameNumber)

    def tick(self) -> Effect:
        for show in self.shows.values():
            show.tick(self.services.frame)
        return None

    def update(self, frame: Frame) -> None:
        for show in self.shows.values():
            show.update(frame)
            frame.turns += 1  # so that they take turns at what is costly
        frame.turns -= len(self.shows)

    def _deal(self, seed: int | None) -> None:
        self._number.seed = seed

    def _typed(self, text: str) -> None:
        self._deal(SEED.parse(text) if text else None)

    def _ask_for_number(self) -> Effect:
        return Prompt(_("Everyone types the same number"), self._typed, numeric=True, longest=9)

    def _score_board(self) -> Effect:
        return ScoreBoard(self.services.storage.scores)

    def layout(self, screen: Screen) -> Node:
        bests, today = self.services.preferences.arcade_bests, number_of_the_day()
        choices = (Call(self._deal, None), Call(self._deal, today), Call(self._ask_for_number))
        doors = _doors(
            tuple(bests.get(game.table, 0) for game in GAMES.values()),
            _numbers(self._number.seed, today, choices),
            Call(self._score_board),
            screen.upright,
        )
        return Filled(doors, {name: show.layout() for name, show in self.shows.items()})


@panel
def _numbers(seed: int | None, today: int, effects: tuple[Effect, Effect, Effect]) -> Node:
    is_typed = seed not in (None, today)
    typed = _("Game number {seed}", seed=seed) if is_typed else _("Same game for a class")
    options: tuple[tuple[str, Text, bool], ...] = (
        ("any-game", _("A new game each time"), seed is None),
        ("game-of-the-day", _("Game of the day"), seed == today),
        ("seed", typed, is_typed),
    )
    buttons = (
        Button(id, label, effect, chosen=is_chosen)
        for (id, label, is_chosen), effect in zip(options, effects, strict=True)
    )
    # One under each door would look like that door's own button.
    return Row(SPRING, *buttons, SPRING, gap=4)


@panel
def _doors(bests: tuple[int, ...], numbers: Node, scores: Effect, upright: bool) -> Node:
    def door(name: str, best: int) -> Node:
        game, picture = GAMES[name], Rest(Square(Slot(name)))
        record = _("Your best: {score:,}", score=best) if best else _("Not played yet")
        words = Column(
            Label(game.title, SIGN, align="centre"),
            Label(game.motto, PROSE, theme.DIM, "centre"),
            Label(record, PROSE, theme.ACCENT if best else theme.DIM, "centre"),
            gap=4,
        )
        inside = Row(picture, Share(Middle(words))) if upright else Column(picture, words)
        effect = destinations.GAMES[name]
        return Rest(Pressable(Pad(inside, 14, 14), name, effect, name == "fence", theme.ACCENT))

    doors = (Column if upright else Row)(*map(door, GAMES, bests), gap=16)
    bar = Row(SPRING, Button("high-scores", _("High scores"), scores, icon="star"))
    return page(_("Arcade"), bar, Pad(Column(Rest(doors), numbers, gap=14), 8, 8))
