"""Beat Backprop."""

from collections.abc import Callable

from pygame import FRect

from nnsim.game.arcade.race import DIFFICULTIES, FINALE, ROUNDS, TARGET, Difficulty, Race, Status
from nnsim.game.commands import Command
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _, joined
from nnsim.panels.field import FieldPanel
from nnsim.panels.network import NetworkPanel
from nnsim.panels.race_marks import (
    hinted_flip,
    hinted_place,
    hinted_wires,
    last_rings,
    line_rims,
    picked,
)
from nnsim.panels.view import View
from nnsim.scenes.arcade.game import ArcadeGame
from nnsim.scenes.arcade.steering import PICKS, Steering
from nnsim.scenes.base import square_beside
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.field import LiveField
from nnsim.ui.figures.replay import LiveNetwork
from nnsim.ui.frame import Frame
from nnsim.ui.geometry import box
from nnsim.ui.labels import Label, OneLine, meter, number
from nnsim.ui.layout import (
    AtLeast,
    Card,
    Column,
    Grow,
    Node,
    Pad,
    Picture,
    Rest,
    Row,
    Square,
    Stack,
    halves,
)
from nnsim.ui.numbers import percent
from nnsim.ui.panel import panel
from nnsim.ui.particles import Particles, sparks
from nnsim.ui.styles import LEAD, PROSE, READING, SECTION, TITLE
from nnsim.ui.theme import Colour
from nnsim.ui.widgets import Button

REACH = 2.4  # from the middle. A line that stays within it has all its handles on the field.
MORAL = _("A hand moves one thing at a time. Backprop moves every weight, on every step.")


class RaceScene(ArcadeGame):
    name = "race"

    @property
    def score(self) -> int:
        return self.race.score

    @property
    def has_begun(self) -> bool:
        race = self.race
        return bool(race.number or race.hint) or race.status is not Status.WAITING

    @property
    def is_steered(self) -> bool:
        return not self.ending and self.race.round is not FINALE

    def new_game(self) -> None:
        preferences = self.services.preferences
        difficulty = DIFFICULTIES[min(preferences.race_difficulty, len(DIFFICULTIES) - 1)]
        self._uses_keys = False
        self.race = Race(self.seed, difficulty, not preferences.has_seen_finale)
        self._set_up_round()

    def _set_up_round(self) -> None:
        self.field, self.network = FieldPanel(REACH), NetworkPanel()
        self.view = View(show_lines=True)
        self._rival_field, self._rival_network = LiveField(), LiveNetwork()
        self._steering, self._chosen = Steering(), 0
        self._particles = Particles()
        self.field.update(self.services.frame, self.race.player, self.view)

    def _set_difficulty(self, difficulty: Difficulty) -> None:
        self.services.preferences.race_difficulty = DIFFICULTIES.index(difficulty)
        self.play_again()

    def verdict(self) -> list[Text]:
        race = self.race
        won = _("Rounds won ({difficulty}): {won} of {count}.")
        won = won.of(difficulty=race.difficulty.name, won=sum(race.wins), count=len(race.wins))
        comfort = _("A lost round still scores if it ends with over half right.")
        finale = _(
            "On the spiral, Backprop got {rival} right, and you {player}.",
            rival=percent(race.rival.accuracy, 0),
            player=percent(race.player.accuracy, 0),
        )
        shared = _("Easy, Medium and Hard share the high scores. Harder wins score more.")
        return [
            joined([won, shared if any(race.wins) else comfort]) if race.wins else NO_TEXT,
            finale if race.has_run_finale else MORAL,
        ]

    def apply(self, command: Command) -> Effect:
        if not self.ending:
            self.race.apply(command)
        return None

    def on_game_intent(self, intent: Intent) -> Effect:
        lines = self.field.props.lines
        if intent in PICKS and not self.has_begun:
            place = DIFFICULTIES.index(self.race.difficulty) + PICKS[intent]
            self._set_difficulty(DIFFICULTIES[place % len(DIFFICULTIES)])
        elif intent in PICKS and lines:
            self._chosen, self._uses_keys = (self._chosen + PICKS[intent]) % len(lines), True
        elif intent is Intent.START and self.race.round is FINALE:
            self.race.begin()
        elif intent is Intent.START and lines:
            return lines[self._chosen].flipped
        return Call(self._ask_for_hint) if intent is Intent.STEP else None

    def tick_game(self, frame: Frame) -> None:
        race, number, was_open = self.race, self.race.number, self.race.is_open
        if self.is_steered and (move := self._steering.tick(frame.input)):
            self._uses_keys = True
            race.apply(self.field.steered(self._chosen, *move))
        race.tick()
        if race.number != number:
            self._set_up_round()
            frame.input.start_afresh()
            self.services.preferences.has_seen_finale |= race.round is FINALE
        elif was_open and not race.is_open and race.round is not FINALE:
            frame.sound.play("win" if race.wins[-1] else "lose")
            self._particles.burst(frame, (0.5, 0.5), theme.ACCENT, 60 * race.wins[-1], 420)
        elif race.status is Status.OVER:
            self.end()

    def update_game(self, frame: Frame) -> None:
        race, view = self.race, self.view
        view.keep_valid(race.player)
        self.network.update(frame, race.player, view)
        self.field.update(frame, race.player, view)
        self._rival_field.update(frame, race.rival)
        self._rival_network.update(frame, race.rival, race.status is Status.RACING)
        self._particles.update(frame)

    def _ask_for_hint(self) -> None:
        self.race.ask_for_hint()
        self._chosen = self.race.hint.row if self.race.hint else self._chosen

    @property
    def _hints_a_flip(self) -> bool:
        hint = self.race.hint
        return bool(hint and hint.calls_for_a_flip(self.race.player.network.layers[0]))

    def _news(self) -> Text:
        race = self.race
        if self._hints_a_flip:
            return _("A line faces the wrong way. Tap the + where the hand points.")
        if race.is_hint_open:
            return _("Lay the line on the dashes of its colour. That changes its two lit wires.")
        if race.round is FINALE and race.status is not Status.WAITING:
            return MORAL
        if race.is_open:
            return race.round.advice
        if race.wins[-1]:
            return _("You win the round! +{points:,}: the sooner, the more.", points=race.earned)
        comfort = _("+{points:,} for getting over half right.", points=race.earned)
        return joined([_("Backprop got there first."), comfort if race.earned else NO_TEXT])

    def _rival_side(self, screen: Screen) -> Node:
        rival = self.race.rival
        name = _("Backprop, step {step}", step=rival.step)
        if self.race.status is Status.WAITING:
            name = _("Backprop waits")
        standing = _standing("rival", name, rival.accuracy, theme.BACKWARD)
        network = Pad(self._rival_network.layout(), 28, 4)
        return _side(standing, self._rival_field.layout(), network, screen)

    def layout(self, screen: Screen) -> Node:
        race, lines = self.race, self.field.props.lines
        architecture, wires, place = race.player.network.architecture, Node(), Node()
        if (hint := race.hint) and not self.ending:
            wires, line = hinted_wires(architecture, hint.row), lines[hint.row]
            place = hinted_flip(line) if self._hints_a_flip else hinted_place(line, hint)
        field = Stack(
            self.field.layout(),
            picked(lines[self._chosen]) if lines and self._uses_keys else None,
            last_rings(self.field.props.train),
            place,
            sparks(self._particles.flying),
        )
        network = Stack(self.network.layout(wires), line_rims(architecture, len(lines)))
        standing = _standing("you", _("You"), race.player.accuracy, theme.ACCENT)
        mine = _side(standing, Square(field), network, screen)
        if self.ending:
            shown = self._rival_side(screen) if race.has_run_finale else mine
            body: Node = halves(
                Stack(shown, self.fireworks()), self.ending_card(self.ending), screen.upright
            )
        else:
            both = halves(mine, self._rival_side(screen), screen.upright)
            body = Column(Rest(both), _advice(self._news(), self.is_steered))
        if self.is_playing and race.round is FINALE:
            bar = _finale_bar(race.score, race.status is Status.WAITING, Call(self.end))
        elif self.is_playing:
            bar = _bar(race.difficulty, race.number, race.score, race.hints, race.can_hint)
        else:
            bar = _difficulties(race.difficulty, self._set_difficulty)
        return self.page(bar, body)


def _side(standing: Node, field: Node, network: Node, screen: Screen) -> Node:
    both = square_beside(field, network, not screen.upright, 300 if screen.upright else 158)
    return Card(Column(standing, Rest(both), gap=4), 12, 8)


@panel
def _advice(text: Text, has_keys: bool) -> Node:
    keys = _("Keys: the arrows slide, A and D swing, Space flips, and Tab picks a line.")
    return Column(
        Label(text, READING.strong, theme.LOSS, "centre"),
        Label(keys, colour=theme.DIM, align="centre") if has_keys else None,
        gap=0,
    )


@panel
def _difficulties(chosen: Difficulty, choose: Callable[[Difficulty], None]) -> Node:
    buttons = (
        AtLeast(Button(each.id, each.name, Call(choose, each), chosen=each is chosen), 100)
        for each in DIFFICULTIES
    )
    worth = _("Points for a win: × {worth}", worth=chosen.worth)
    return Row(Grow(Label(worth, PROSE, theme.DIM, "right")), *buttons)


@panel
def _finale_bar(score: int, is_waiting: bool, skip: Effect) -> Node:
    start = Intent.START if is_waiting else None
    return Row(
        Grow(Label(_("Finale"), PROSE, theme.DIM)),
        Label(_("Score {score:,}", score=score), SECTION, theme.ACCENT),
        Button("start", _("Start"), start, icon="play", primary=True),
        Button("skip", _("Skip"), skip),
    )


@panel
def _bar(difficulty: Difficulty, number: int, score: int, hints: int, can_hint: bool) -> Node:
    place = _("Round {number} of {count}", number=number + 1, count=len(ROUNDS))
    hint = Intent.STEP if can_hint else None
    return Row(
        Grow(Label(joined([place, difficulty.name], " · "), PROSE, theme.DIM)),
        Label(_("Score {score:,}", score=score), SECTION, theme.ACCENT),
        Button("hint", _("Hints (S): {count}", count=hints), hint, style=LEAD.strong),
        gap=16,
    )


@panel
def _standing(id: str, name: Text, share: float, colour: Colour) -> Node:
    def draw_target(canvas: Canvas, rect: FRect) -> None:
        foot = (rect.x + rect.w * TARGET, rect.centery)
        canvas.rect(box(foot, 3, 26), theme.WHITE)
        canvas.icon("flag", (foot[0] + 6, foot[1] - 8), 20, theme.WHITE)

    track = Stack(meter(share, colour, 14, eased_as=id), Picture(draw_target))
    score = number(percent(share, 0), TITLE, like="100%")
    return AtLeast(Row(AtLeast(OneLine(name, TITLE, colour), 236), Grow(track), score), 0, 36)
