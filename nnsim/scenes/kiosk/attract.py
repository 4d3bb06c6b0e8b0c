"""The attract loop: networks learning dots and digits, then a bot beside the day's high scores."""

from itertools import cycle
from math import sin

from nnsim.demos.arcade_shows import FenceShow, StormShow
from nnsim.demos.digit_show import DigitShow
from nnsim.demos.showreel import ACT_TICKS, Showreel
from nnsim.files.kiosk_config import KioskConfig
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.messages import Text, _, verbatim
from nnsim.panels.high_scores import high_scores
from nnsim.scenes.arcade.games import GAMES
from nnsim.scenes.base import Scene, Services, square_beside
from nnsim.storage.scores import HighScore
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.effects import Effect
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.labels import Label
from nnsim.ui.layout import AtLeast, Column, Middle, Node, Pad, Rest, Square
from nnsim.ui.panel import panel
from nnsim.ui.styles import BANNER, POSTER, PROSE, READING, Style
from nnsim.ui.widgets import Behind

CAPTIONS = (
    _("It starts by guessing"),
    _("It learns from its mistakes"),
    _("This is real, and it is live"),
)
DEMO_TICKS = 20 * TICKS_PER_SECOND
SHOWS: dict[str, type[FenceShow | StormShow]] = {"fence": FenceShow, "storm": StormShow}


class Attract(Scene):
    name = "attract"
    config: KioskConfig

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.showreel = Showreel(largest_box=52)
        self.demo: FenceShow | StormShow | None = None
        self._game = ""  # that the robot plays
        self.digits: DigitShow | None = None
        self._demo_ticks = 0
        self._tables: dict[str, tuple[HighScore, ...]] = {}
        self._breath = 0.5

    @property
    def is_moving(self) -> bool:
        return True

    def advertise(self, config: KioskConfig) -> Effect:
        self.config = config
        scores = self.services.storage.scores
        games = (game for game in SHOWS if game in config.options.tiles)
        self._tables = {game: tuple(scores.table(GAMES[game].table)) for game in games}
        self._turns = cycle(self._tables)
        return None

    def tick(self) -> Effect:
        if self.demo:
            self.demo.tick(self.services.frame)
            self._demo_ticks -= 1
            self.demo = self.demo if self._demo_ticks else None
        elif self.digits:
            self.digits.tick()
            self._demo_ticks -= 1
            self.digits = self.digits if self._demo_ticks else None
        else:
            self.showreel.tick()
            is_due = self.showreel.ticks % (3 * ACT_TICKS) == ACT_TICKS
            if is_due and "pictures" in self.config.options.tiles:
                self.digits, self._demo_ticks = DigitShow(self.services.new_seed()), DEMO_TICKS
            if self._tables and self.showreel.ticks % (3 * ACT_TICKS) == 0:
                self._game, self._demo_ticks = next(self._turns), DEMO_TICKS
                self.demo = SHOWS[self._game](self.services.new_seed())
        return None

    def update(self, frame: Frame) -> None:
        if self.demo:
            self.demo.update(frame)
        elif self.digits:
            self.digits.update(frame)
        else:
            self.showreel.update(frame)
        if frame.is_turn(Turn.NUMBERS):
            self._breath = (
                0.5 if frame.reduced_motion else round(5 + 5 * sin(frame.time * 2.5)) / 10
            )

    def layout(self, screen: Screen) -> Node:
        options, reel = self.config.options, self.showreel
        field, middle = reel.field.layout(), reel.network.layout()
        text = CAPTIONS[reel.ticks % ACT_TICKS * len(CAPTIONS) // ACT_TICKS]
        if self.demo:
            middle = high_scores(GAMES[self._game].title, self._tables[self._game], "", PROSE)
            field = Square(self.demo.layout())
            text = _("A robot is playing: {score:,}", score=self.demo.game.score)
        if self.digits:
            field, middle, text = self.digits.pad(False), self.digits.network(), self.digits.caption
        heading, invitation = _heading(options.title, options.school), _invitation(self._breath)
        side = Column(Rest(middle), _caption(text))
        if screen.upright:
            return Pad(Column(heading, Rest(field, 3), Rest(side, 2), invitation, gap=16), 28, 24)
        side = Column(heading, Rest(side), invitation, gap=12)
        return Pad(
            square_beside(field, side, False, screen.width * (0.6 if self.digits else 0.45), 28),
            28,
            24,
        )


@panel
def _heading(title: str, school: str) -> Node:
    text = verbatim(title) if title else _("Can a computer learn?")
    style = POSTER if len(str(text)) < 24 else BANNER
    below = Label(verbatim(school), READING, theme.DIM, "centre") if school else None
    return AtLeast(Middle(Column(Label(text, style, align="centre"), below, gap=0)), 0, 100)


@panel
def _caption(text: Text) -> Node:
    return AtLeast(Label(text, Style(34), theme.LOSS, "centre"), 0, 50)


@panel
def _invitation(breath: float) -> Node:
    colour = theme.mix(theme.ACCENT, theme.WHITE, 0.3 * breath)
    words = AtLeast(Label(_("Touch to play"), Style(60, True), theme.GROUND, "centre"), 0, 96)
    return Behind(words, lambda canvas, rect: canvas.rect(rect, colour, 24))
