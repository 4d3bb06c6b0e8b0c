"""What the games share: starting at once, pausing, and the end with its score."""

from functools import partial

from nnsim.game.arcade.initials import check_initials
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _
from nnsim.scenes.arcade.ending import Ending, Result
from nnsim.scenes.arcade.games import GAMES, GameNumber
from nnsim.scenes.base import Scene, Services, page
from nnsim.storage.scores import NO_INITIALS, HighScore
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Call, Close, Effect, Leave
from nnsim.ui.frame import Frame
from nnsim.ui.layout import Grow, Node, Row
from nnsim.ui.particles import sparks
from nnsim.ui.prompt import Prompt
from nnsim.ui.widgets import Button

BREATH = 0.9  # seconds before a screen that a mashed button could skip


class Pause(MessageBox):
    """However it is closed, play goes on."""

    closable = False

    def on_intent(self, intent: Intent) -> Effect:
        return Close() if intent in (Intent.START, Intent.BACK) else None


class ArcadeGame(Scene):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.title, self._table = GAMES[self.name].title, GAMES[self.name].table
        self.ending: Ending | None = None
        self.play_again()

    @property
    def address(self) -> str:
        return f"arcade/{self.name}"

    @property
    def is_playing(self) -> bool:
        return self.has_begun and not self.ending

    @property
    def accepts_files(self) -> bool:
        return not self.is_playing

    @property
    def is_moving(self) -> bool:
        return True

    @property
    def score(self) -> int:
        raise NotImplementedError

    @property
    def has_begun(self) -> bool:
        """Each game waits for the player's first move."""
        raise NotImplementedError

    def new_game(self) -> None:
        raise NotImplementedError

    def tick_game(self, frame: Frame) -> None:
        raise NotImplementedError

    def update_game(self, frame: Frame) -> None:
        raise NotImplementedError

    def on_game_intent(self, intent: Intent) -> Effect:
        raise NotImplementedError

    def verdict(self) -> list[Text]:
        """In paragraphs."""
        raise NotImplementedError

    def play_again(self) -> None:
        services = self.services
        typed = services.kept(GameNumber, GameNumber).seed
        self.seed = services.new_seed() if typed is None else typed
        self.best = services.preferences.arcade_bests.get(self._table, 0)
        self.ending, self._is_recorded = None, False
        self._entry: HighScore | None = None
        self.new_game()

    def leave(self) -> None:
        self._record()

    def tick(self) -> Effect:
        if not self.ending:
            self.tick_game(self.services.frame)
        return None

    def update(self, frame: Frame) -> None:
        self.update_game(frame)
        if self.ending:
            self.ending.update(frame)

    def on_intent(self, intent: Intent) -> Effect:
        if intent is Intent.BACK:
            if self.ending and self.ending.age <= BREATH:
                return None  # it was meant to pause, and came too late
            return self.on_focus_lost() or Leave()
        if not self.ending:
            return self.on_game_intent(intent)
        # Not by Space, which is still being pressed when a game is lost.
        is_again = intent is Intent.RESET and self.ending.age > BREATH
        return Call(self.play_again) if is_again else None

    def on_focus_lost(self) -> Effect:
        answers = [
            Answer("give-up", _("Give up"), Call(self.end)),
            Answer("carry-on", _("Carry on")),
        ]
        return (
            Pause(_("Paused"), _("The game waits for you."), answers) if self.is_playing else None
        )

    def end(self) -> None:
        self._record()
        self.services.frame.input.start_afresh()
        verdict = tuple(filter(None, self.verdict()))
        self.ending = Ending(Result(self.score, self.best, self.seed, verdict))

    def page(self, bar: Node, body: Node) -> Node:
        pause = Button("pause", NO_TEXT, Intent.BACK, icon="pause", hint=_("Pause"))
        return page(self.title, Row(Grow(bar), pause) if self.is_playing else bar, body)

    def fireworks(self) -> Node | None:
        """For the field, where they cross no words."""
        return sparks(self.ending.fireworks.flying) if self.ending else None

    def ending_card(self, ending: Ending) -> Node:
        scores, latest = self.services.storage.scores, self._entry.id if self._entry else ""
        table = tuple(scores.table(self._table))
        unsigned = next((e for e in table if (e.id, e.initials) == (latest, NO_INITIALS)), None)
        return ending.layout(
            (scores.title, table, latest),
            Call(self._ask_for_initials, unsigned) if unsigned else None,
            Call(self.play_again) if ending.age > BREATH else None,
        )

    def _record(self) -> None:
        """The score is on the table from now on, whatever becomes of its initials."""
        if self.score and not self._is_recorded:
            self._is_recorded = True
            self._entry = self.services.storage.scores.record(self._table, self.score, self.seed)
            self.services.preferences.arcade_bests[self._table] = max(self.best, self.score)

    def _ask_for_initials(self, entry: HighScore) -> Effect:
        return Prompt(_("Type your initials"), partial(self._sign, entry), longest=3)

    def _sign(self, entry: HighScore, text: str) -> None:
        self.services.storage.scores.sign(self._table, entry, check_initials(text))
