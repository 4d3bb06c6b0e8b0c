"""The small parent that restarts the game if it dies or hangs.

The child speaks through its output: "alive" every second, "count NAME", and "leave" when the
operator ends it. Anything else that it prints goes to the log.
"""

import logging
import subprocess
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from threading import Thread

BAD_INPUT = 2
WAIT = 0.1
log = logging.getLogger(__name__)


@dataclass
class Supervisor:
    """All times are in seconds."""

    command: Sequence[str]
    environment: Mapping[str, str] | None = None
    silence_limit: float = 8
    first_pause: float = 0.5
    longest_pause: float = 60
    counts: Counter[str] = field(default_factory=Counter)
    stopping: bool = False  # set by a signal handler, or by the child's "leave"
    last_words: str = ""
    _silence: float = 0
    _beats: int = 0

    def run(self) -> int:
        """Returns BAD_INPUT if the very first start is refused, as with no display."""
        failures, is_first = 0, True
        while not self.stopping:
            # A slow machine may simply need longer to start.
            status = self._run_child(self.silence_limit * (1.5 + failures))
            if is_first and status == BAD_INPUT and not self._beats:
                return BAD_INPUT
            failures, is_first = 0 if self._beats > 2 else failures + 1, False
            if not self.stopping:
                pause = min(self.first_pause * 2 ** min(failures, 20), self.longest_pause)
                log.error("The game ended with status %s. Restarting in %g s.", status, pause)
                until = time.monotonic() + pause
                while not self.stopping and time.monotonic() < until:
                    time.sleep(0.02)
        return 0

    def _run_child(self, start_limit: float) -> int | None:
        self._silence, self._beats = 0, 0
        try:
            child = subprocess.Popen(
                self.command,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            log.error("Cannot start the game: %s", error)
            return None
        with child:
            listener = Thread(target=self._listen, args=(child,), daemon=True)
            listener.start()
            while listener.is_alive() and not self.stopping:
                if self._silence > (self.silence_limit if self._beats else start_limit):
                    log.error("The game hangs.")
                    break
                # Counted in waits, and not by the clock, which runs on while the computer sleeps.
                listener.join(WAIT)
                self._silence += WAIT
            if listener.is_alive():
                child.terminate()
            try:
                child.wait(2)
            except subprocess.TimeoutExpired:
                child.kill()
            listener.join(2)
        return child.returncode

    def _listen(self, child: "subprocess.Popen[str]") -> None:
        for line in map(str.rstrip, child.stdout or ()):
            if line == "alive":
                self._silence, self._beats = 0, self._beats + 1
            elif line.startswith("count "):
                self.counts[line.removeprefix("count ")] += 1
            elif line == "leave":
                self.stopping = True
            else:
                self.last_words = line
                log.error("%s", line[:500])
