"""Beat Backprop."""

from pygame import FRect

from nnsim.game.arcade.race import ROUNDS, TARGET, Race, Status
from nnsim.game.commands import Command
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.game.trace import Trace
from nnsim.input.actions import Intent
from nnsim.messages import Text, _, joined
from nnsim.panels.field import FieldPanel
from nnsim.panels.gradient_arrows import edge_arrows, line_arrows
from nnsim.panels.network import NetworkPanel
from nnsim.panels.view import View
from nnsim.scenes.arcade.game import ArcadeGame, Interval, countdown
from nnsim.scenes.base import page, square_beside
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.dialogs import Answer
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


class RaceScene(ArcadeGame):
    name, title = "race", _("Beat Backprop")
    rules = (
        (
            "flag",
            theme.FORWARD,
            _(
                "Same points, same starting weights. First to {target:.0%} right wins the round.",
                target=TARGET,
            ),
        ),
        (
            "move",
            theme.ACCENT,
            _("Drag a line's two handles to move and turn it. Drag an edge up or down."),
        ),
        (
            "help",
            theme.BACKWARD,
            _("Stuck? A hint shows the true gradient as arrows: follow them."),
        ),
        (
            "network",
            theme.POSITIVE,
            _("Five rounds, and the network grows. How far can you keep up?"),
        ),
    )

    @property
    def score(self) -> int:
        return self.race.score

    def new_game(self) -> None:
        self.race = Race(self.seed)
        self._set_up_round()

    def _set_up_round(self) -> None:
        self.field, self.network, self.view = FieldPanel(), NetworkPanel(), View(show_lines=True)
        self._rival_field, self._rival_network = LiveField(), LiveNetwork()
        self._trace: Trace | None = None
        self._particles, self._ticks_waiting = Particles(), 0

    def _next_round(self) -> None:
        self.race.next_round()
        self._set_up_round()

    def apply(self, command: Command) -> Effect:
        self.race.apply(command)
        return None

    def on_intent(self, intent: Intent) -> Effect:
        return (
            Call(self.race.ask_for_hint)
            if self.is_playing and intent is Intent.STEP
            else super().on_intent(intent)
        )

    def tick(self) -> Effect:
        if not self.is_playing:
            return None
        race, frame = self.race, self.services.frame
        race.tick()
        if race.status is Status.RACING:
            return None
        self._ticks_waiting += 1
        has_won = race.wins[-1]
        if self._ticks_waiting == 1:
            frame.sound.play("win" if has_won else "lose")
            self._particles.burst(frame, (0.5, 0.5), theme.ACCENT, 60, 420)
        if self._ticks_waiting < TICKS_PER_SECOND:
            return None
        if race.status is Status.OVER:
            return self.game_over(_("The race is over."), race.verdict())
        yours, theirs = (percent(each.accuracy, 0) for each in (race.player, race.rival))
        scores = _("You: {yours}. Backprop: {theirs}.", yours=yours, theirs=theirs)
        coming = ROUNDS[race.number + 1]
        return Interval(
            _("You win the round!") if has_won else _("Backprop wins the round"),
            joined(
                [scores, _("Next: {title}. {advice}", title=coming.title, advice=coming.advice)],
                "\n\n",
            ),
            [Answer("next-round", _("Next round"), Call(self._next_round))],
        )

    def update_game(self, frame: Frame) -> None:
        race, view = self.race, self.view
        view.keep_valid(race.player)
        self.network.update(frame, race.player, view)
        self.field.update(frame, race.player, view)
        self._rival_field.update(frame, race.rival)
        self._rival_network.update(
            frame, race.rival, race.ticks > 0 and race.status is Status.RACING
        )
        self._particles.update(frame)
        self.count_down(frame, race.ticks)
        self._trace = race.player.trace() if race.is_hinting else None

    def game_layout(self, screen: Screen) -> Node:
        race, trace = self.race, self._trace
        won = sparks(self._particles.flying)
        has_won = bool(race.wins) and race.wins[-1]
        field = Square(
            Stack(
                self.field.layout(),
                line_arrows(trace, self.field.props.lines),
                won if has_won else None,
            )
        )
        network = Stack(self.network.layout(), edge_arrows(trace))
        mine = _side(
            _standing("you", _("You"), race.player.accuracy, theme.ACCENT), field, network, screen
        )
        name = _("Backprop, step {step}", step=race.rival.step)
        field = Square(
            Stack(self._rival_field.layout(), countdown(self.count, 0.5), None if has_won else won)
        )
        network = Stack(Pad(self._rival_network.layout(), 28))
        theirs = _side(
            _standing("rival", name, race.rival.accuracy, theme.BACKWARD), field, network, screen
        )
        advice = (
            _("Follow the magenta arrows: they point downhill.") if trace else race.round.advice
        )
        body = Column(Rest(halves(mine, theirs, screen.upright)), _advice(advice))
        return page(self.title, _bar(race.number, race.score, race.hints, race.is_hinting), body)


def _side(standing: Node, field: Node, network: Node, screen: Screen) -> Node:
    return Card(
        Column(
            standing,
            Rest(square_beside(field, network, not screen.upright, 300 if screen.upright else 158)),
            gap=4,
        ),
        12,
        8,
    )


@panel
def _advice(text: Text) -> Node:
    return AtLeast(Label(text, READING.strong, theme.LOSS, "centre"), 0, 44)


@panel
def _bar(number: int, score: int, hints: int, is_hinting: bool) -> Node:
    hint = Intent.STEP if hints and not is_hinting else None
    return Row(
        Grow(
            Label(
                _("Round {number} of {count}", number=number + 1, count=len(ROUNDS)),
                PROSE,
                theme.DIM,
            )
        ),
        Label(_("Score {score:,}", score=score), SECTION, theme.ACCENT),
        Button("hint", _("Hint (S) × {count}", count=hints), hint, style=LEAD.strong),
        gap=16,
    )


@panel
def _standing(id: str, name: Text, share: float, colour: Colour) -> Node:
    def draw_target(canvas: Canvas, rect: FRect) -> None:
        canvas.rect(box((rect.x + rect.w * TARGET, rect.centery), 3, 26), theme.WHITE)

    track = Stack(meter(share, colour, 14, eased_as=id), Picture(draw_target))
    return AtLeast(
        Row(
            AtLeast(OneLine(name, TITLE, colour), 236),
            Grow(track),
            number(percent(share, 0), TITLE, like="100%"),
        ),
        0,
        36,
    )
