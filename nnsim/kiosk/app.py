"""The game as an exhibit: locked down, self-resetting, and with no way to the owner's files."""

import logging
from collections.abc import Callable
from datetime import date
from typing import Any

from nnsim.app import App
from nnsim.clock import SECOND
from nnsim.files.kiosk_config import KioskConfig
from nnsim.input.actions import Action, Dropped, Intent, Press, Stick, Visibility
from nnsim.kiosk.guards import StillThere, WaysOut
from nnsim.kiosk.presence import Presence
from nnsim.messages import _
from nnsim.storage.kiosk import KioskStorage
from nnsim.storage.scores import Scores
from nnsim.storage.shelves import Shelf
from nnsim.ui.destinations import ToAttractLoop, ToTiles
from nnsim.ui.effects import Call, Close, Effect, Toast
from nnsim.ui.platform import Platform
from nnsim.ui.prompt import Prompt

COUNTDOWN = 10  # seconds
WATCHING_LASTS = 3  # times the idle limit
LEAST_FOR_A_PIN = 15  # seconds between its keys, however short the idle limit is
HIDDEN_LIMIT = 5  # seconds; where a window cannot bring itself back, a restart does it
# The clipboard is the owner's.
UNHEARD = {Intent.LEAVE_KIOSK, Intent.COPY, Intent.CUT, Intent.PASTE}
FORBIDDEN = {Intent.QUIT, Intent.FULLSCREEN, Intent.PICTURE, Intent.OPEN, Intent.SAVE, Intent.HELP}
log = logging.getLogger(__name__)


class KioskApp(App):
    """`report` is told "alive" every second, and "count NAME" for each visit and activity."""

    offers_globe = True

    def __init__(
        self,
        config: KioskConfig,
        shelf: Shelf,
        platform: Platform,
        report: Callable[[str], None],
        **options: Any,
    ) -> None:
        self.config, self._shelf, self._report = config, shelf, report
        self._presence, self._ways_out = Presence(), WaysOut()
        self._idle = self._next_beat = 0.0
        self._activity = ""
        self._scores: Scores | None = None
        self._hidden_since: float | None = None
        self._language = options.pop("language", "") or config.options.language
        super().__init__(self._visitors_storage(), platform, **options)

    def _visitors_storage(self) -> KioskStorage:
        folder, options = f"scores-{date.today()}", self.config.options
        if self._scores is None or self._scores.folder != folder:
            self._scores = Scores(self._shelf, folder, _("Best today"))
        storage = KioskStorage(self._scores)
        storage.preferences.volume = options.volume
        storage.preferences.reduced_motion = options.reduced_motion
        storage.preferences.language = self._language
        storage.preferences.text_size = options.text_size
        storage.preferences.theme = options.theme
        return storage

    def start(self) -> None:
        """Forgets the visitor, and starts the attract loop."""
        self.stack.clear()
        self.services.memory.clear()
        self.services.storage = self._visitors_storage()
        self.services.frame.input.pointers.clear()
        self._follow_preferences()
        self.stack.do(ToAttractLoop(self.config))
        self.platform.give_back_memory()

    def recover(self) -> None:
        log.exception("A scene failed. Returning to the attract loop.")
        self.stack.scenes.clear()  # without asking the broken one to leave
        self.start()

    def advance(self, elapsed: int) -> None:
        super().advance(elapsed)
        self._watch(min(elapsed / SECOND, 1))

    def frame(self, elapsed: int) -> None:
        super().frame(elapsed)
        time, hidden_since = self.services.frame.time, self._hidden_since
        if time >= self._next_beat:
            self._next_beat = time + 1
            self.platform.stay_in_front(hidden_since is not None)
            if hidden_since is None or time - hidden_since < HIDDEN_LIMIT:
                self._report("alive")

    def on_action(self, action: Action) -> None:
        stack, time = self.stack, self.services.frame.time
        self._ways_out.watch(action, time)
        if isinstance(action, Visibility):
            self._hidden_since = None if action.is_shown else self._hidden_since or time
        if isinstance(action, Dropped) or (isinstance(action, Press) and action.intent in UNHEARD):
            return
        if self._presence.is_real(action, time):
            self._idle = 0
            if stack.scene.name == "attract" and not stack.dialogs:
                stack.do(self._welcome())
                return
            if self._countdown():
                stack.do(Close())
                return
        elif self._presence.is_stuck(action, time):  # it must not get in a visitor's way either
            if isinstance(action, Stick):
                self.services.frame.input.pointers.pop(action.device, None)
            return
        super().on_action(action)

    def on_intent(self, intent: Intent) -> Effect:
        if intent is Intent.NEW_VISITOR:
            self.start()
            return self._welcome(), Toast(_("Welcome! Everything is fresh for you."))
        return None if intent in FORBIDDEN else super().on_intent(intent)

    def _welcome(self) -> Effect:
        self._report("count visits")
        return ToTiles(self.config)

    def _countdown(self) -> StillThere | None:
        return next(
            (dialog for dialog in self.stack.dialogs if isinstance(dialog, StillThere)), None
        )

    def _watch(self, seconds: float) -> None:
        stack, time = self.stack, self.services.frame.time
        if self._ways_out.keys_held(time):
            self.running = False
        # With no PIN, any child could answer, so then the corner does nothing.
        if self._ways_out.corner_held(time) and self.config.options.pin and not self._asks_pin():
            stack.do(self._ask_for_pin())
        if self._ways_out.is_holding_corner:
            self._idle = 0
        activity = next((scene.name for scene in stack.scenes[1:]), "")
        if activity and activity != self._activity:
            self._report(f"count {activity}")
        self._activity = activity

        is_watching = stack.scene.is_worth_watching and not stack.dialogs
        self._idle += seconds / (WATCHING_LASTS if is_watching else 1)
        is_in_use = stack.scene.name != "attract" or stack.dialogs
        if countdown := self._countdown():
            if time >= countdown.until:
                self.start()
        elif is_in_use and self._idle >= max(
            self.config.options.idle, LEAST_FOR_A_PIN * self._asks_pin()
        ):
            stack.do(StillThere(time + COUNTDOWN))

    def _asks_pin(self) -> bool:
        return any(isinstance(dialog, Prompt) and dialog.secret for dialog in self.stack.dialogs)

    def _ask_for_pin(self) -> Effect:
        leave, pin = Call(self.stop), self.config.options.pin
        # A wrong PIN closes the pad, so each guess costs another long hold.
        return Prompt(
            _("PIN"),
            lambda typed: leave if typed == pin else Toast(_("That is not the PIN.")),
            numeric=True,
            secret=True,
            longest=12,
        )
