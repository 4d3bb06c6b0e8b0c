"""The game as an exhibit: locked down, self-resetting, and with no way to the owner's files."""

import logging
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from nnsim.app import App
from nnsim.clock import SECOND
from nnsim.files.kiosk_config import KioskConfig
from nnsim.files.preferences import Preferences
from nnsim.input.actions import Action, Dropped, Intent, Press
from nnsim.kiosk.guards import Presence, StillThere, WaysOut
from nnsim.ui.dialogs import Message, Prompt
from nnsim.ui.effects import Close, Effect, Go, assign

COUNTDOWN = 10  # seconds
WATCHING_LASTS = 3  # times the idle limit
MOST_FAILURES = 5  # in frames one after another; then a new process is the better cure
FORBIDDEN = {Intent.QUIT, Intent.FULLSCREEN, Intent.PICTURE, Intent.OPEN, Intent.SAVE, Intent.HELP}
log = logging.getLogger(__name__)


class KioskApp(App):
    """`report` is told "alive" every second, and "count NAME" for each visit and activity."""

    def __init__(
        self, config: KioskConfig, folder: Path, report: Callable[[str], None], **options: Any
    ) -> None:
        self.config, self._folder, self._report = config, folder, report
        self._presence, self._ways_out = Presence(), WaysOut()
        self._idle = self._next_beat = 0.0
        self._failures = 0
        self._activity = ""
        super().__init__(None, **options)

    def start(self) -> None:
        """Forgets the visitor, and starts the attract loop."""
        options, shell = self.config.options, self.shell
        self.stage.clear()
        shell.memory.clear()
        shell.preferences = Preferences(
            volume=options.volume, reduced_motion=options.reduced_motion
        )
        shell.scores_file = self._folder / f"scores-{date.today()}.json"
        self.ui.input.hands.clear()
        self.stage.do(Go("attract", self.config))

    def frame(self, elapsed: int) -> None:
        try:
            super().frame(elapsed)
            self._watch(min(elapsed / SECOND, 1))
            self._failures = 0
        except Exception:
            log.exception("A scene failed. Returning to the attract loop.")
            self._failures += 1
            if self._failures >= MOST_FAILURES:
                raise
            self.stage.scenes.clear()  # without asking the broken one to leave
            self.start()
        if self.ui.time >= self._next_beat:
            self._next_beat = self.ui.time + 1
            self._report("alive")

    def on_action(self, action: Action) -> None:
        stage, time = self.stage, self.ui.time
        self._ways_out.watch(action, time)
        if isinstance(action, Dropped) or (
            isinstance(action, Press) and action.intent is Intent.LEAVE_KIOSK
        ):
            return
        if self._presence.is_real(action, time):
            self._idle = 0
            if stage.name == "attract" and not stage.dialogs:
                self._report("count visits")
                stage.do(Go("tiles", self.config, replace=True))
                return
            if self._countdown():
                stage.do(Close())
                return
        super().on_action(action)

    def on_intent(self, intent: Intent) -> Effect:
        return None if intent in FORBIDDEN else super().on_intent(intent)

    def _countdown(self) -> StillThere | None:
        return next(
            (dialog for dialog in self.stage.dialogs if isinstance(dialog, StillThere)), None
        )

    def _watch(self, seconds: float) -> None:
        stage, time = self.stage, self.ui.time
        if self._ways_out.keys_held(time):
            self.running = False
        if self._ways_out.corner_held(time) and not self._countdown():
            stage.do(self._ask_to_leave())
        activity = next(iter(list(stage.scenes)[1:]), "")
        if activity and activity != self._activity:
            self._report(f"count {activity}")
        self._activity = activity

        is_watching = stage.scene.is_worth_watching and not stage.dialogs
        self._idle += seconds / (WATCHING_LASTS if is_watching else 1)
        is_in_use = stage.name != "attract" or stage.dialogs
        if countdown := self._countdown():
            if time >= countdown.until:
                self.start()
        elif is_in_use and self._idle >= self.config.options.idle:
            stage.do(StillThere(time + COUNTDOWN))

    def _ask_to_leave(self) -> Effect:
        leave, pin = assign(self, "running", False), self.config.options.pin
        if not pin:
            return Message(
                "For the operator",
                "Close the exhibit?",
                [("Close it", leave), ("Keep playing", None)],
            )
        # A wrong PIN closes the pad, so each guess costs another long hold.
        return Prompt(
            "PIN",
            lambda typed: leave if typed == pin else None,
            numeric=True,
            secret=True,
            longest=12,
        )
