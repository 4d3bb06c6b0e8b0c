"""What both games share: the front page, pausing, the countdown and the high scores."""

from functools import partial

from pygame import FRect

from nnsim.game.arcade.initials import check_initials
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.game.settings import SEED
from nnsim.input.actions import Intent
from nnsim.panels.high_scores import draw_high_scores
from nnsim.scenes.base import Scene, Shell, page
from nnsim.storage.scores import HighScore
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Message
from nnsim.ui.effects import Close, Effect
from nnsim.ui.layout import cut_bottom, cut_left, cut_top, halves, inset, rows
from nnsim.ui.prompt import Prompt
from nnsim.ui.widgets import button


class Interval(Message):
    """A break in play. However it is closed, its last answer is what follows."""

    closable = False

    def on_intent(self, intent: Intent) -> Effect:
        return Close(self.answers[-1][1]) if intent in (Intent.START, Intent.BACK) else None


class Cabinet(Scene):
    name = title = ""
    rules: tuple[tuple[str, theme.Colour, str], ...] = ()  # an icon, its colour and a sentence

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.is_playing = False
        self.seed = 0
        self.typed_seed: int | None = None
        self._latest: HighScore | None = None
        self._is_recorded = True
        self._counted = 0

    @property
    def accepts_files(self) -> bool:
        return not self.is_playing

    @property
    def is_moving(self) -> bool:
        return self.is_playing

    @property
    def score(self) -> int:
        raise NotImplementedError

    def leave(self) -> None:
        self._record()

    def new_game(self) -> None:
        raise NotImplementedError

    def draw_game(self, ui: Ui, bar: FRect, room: FRect) -> None:
        raise NotImplementedError

    def on_intent(self, intent: Intent) -> Effect:
        if self.is_playing:
            return self.on_focus_lost() if intent is Intent.BACK else None
        return self._play if intent is Intent.START else super().on_intent(intent)

    def on_focus_lost(self) -> Effect:
        answers = [("Give up", self._after_game), ("Carry on", None)]
        return Interval("Paused", "The game waits for you.", answers) if self.is_playing else None

    def game_over(self, title: str, verdict: str) -> Effect:
        """The last frame stays behind the message until it is closed."""
        self._record()
        return Interval(f"{title} Score: {self.score:,}", verdict, [("OK", self._after_game)])

    def draw_countdown(self, ui: Ui, ticks: int, rect: FRect) -> None:
        """`ticks` is negative until the start."""
        seconds = -(ticks // TICKS_PER_SECOND)
        if seconds != self._counted and seconds >= 0:
            ui.sound.play("count", 0 if seconds else 3)
        self._counted = seconds
        if ticks < TICKS_PER_SECOND // 2:
            ui.chip(str(seconds) if seconds > 0 else "Go!", rect.center, 72, theme.ACCENT, rect)

    def _play(self) -> None:
        self.seed = self.shell.new_seed() if self.typed_seed is None else self.typed_seed
        self.is_playing, self._latest = True, None
        self.shell.ui.fade_in()
        self.new_game()
        self._is_recorded = False

    def _record(self) -> None:
        """The score is on the table from now on, whatever becomes of its initials."""
        if not self._is_recorded:
            self._is_recorded = True
            self._latest = self.shell.storage.scores.record(self.name, self.score, self.seed)

    def _after_game(self) -> Effect:
        self._record()
        self.is_playing = False
        if not self._latest:
            return None
        return Prompt(
            "A high score! Type your initials", partial(self._sign, self._latest), longest=3
        )

    def _sign(self, entry: HighScore, text: str) -> None:
        self.shell.storage.scores.sign(self.name, entry, check_initials(text))

    def _set_seed(self, text: str) -> None:
        self.typed_seed = SEED.parse(text) if text else None

    def draw(self, ui: Ui) -> None:
        bar, room = page(ui, self.title)
        if self.is_playing:
            self.draw_game(ui, bar, room)
            return
        left, right = halves(inset(room, 16, 10), (2, 1), 16)
        scores, latest = self.shell.storage.scores, self._latest.id if self._latest else ""
        draw_high_scores(ui, right, scores.title, scores.table(self.name), latest)
        ui.panel(left)
        inside = inset(left, 28, 20)
        buttons = cut_bottom(inside, 72)
        label = (
            "Same game for a class" if self.typed_seed is None else f"Game number {self.typed_seed}"
        )
        ask = Prompt("Everyone types the same number", self._set_seed, numeric=True, longest=9)
        button(ui, cut_left(buttons, 240, 16), label, ask, name="Seed", size=18)
        button(ui, buttons, "Play", self._play, icon="play", primary=True, size=30)
        ui.text("How to play", cut_top(inside, 44), 32, bold=True)
        for row, (icon, colour, text) in zip(
            rows(inside, len(self.rules)), self.rules, strict=True
        ):
            badge = cut_left(row, 64, 20).center
            ui.glow(badge, 56, colour, 0.3)
            ui.icon(icon, badge, 46, colour)
            ui.paragraph(text, row, 25, middle=True)
