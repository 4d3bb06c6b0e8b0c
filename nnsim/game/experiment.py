"""A network, its data and its past. Every mode plays one of these."""

from collections.abc import Callable
from dataclasses import replace

from nnsim.core.network import Network
from nnsim.core.propagation import Pass
from nnsim.game import commands
from nnsim.game.commands import Command
from nnsim.game.data import Data
from nnsim.game.playback import TURBO, Phase, Playback
from nnsim.game.rules import Rules
from nnsim.game.scores import Score
from nnsim.game.settings import Settings
from nnsim.game.snapshot import Snapshot
from nnsim.game.timeline import Mark, Timeline, stride_for
from nnsim.game.trace import Trace
from nnsim.game.undo import Entry, UndoStack

LOCKED = "That is locked here."
WORK_PER_STRETCH = 4_000_000  # weights × points between looks at the clock: well under 1 ms


class Experiment:
    def __init__(
        self, settings: Settings | None = None, data: Data | None = None, rules: Rules | None = None
    ) -> None:
        self.rules = rules or Rules()
        self.playback = Playback()
        self.steps_spent = 0  # never falls, whatever is reset, rewound or undone
        self.undo_stack, self.redo_stack = UndoStack(), UndoStack()
        self._gesture: int | None = None
        self._scores: tuple[Score, Score] | None = None
        self._trace: Trace | None = None
        self._resume(Snapshot.start(settings or Settings(), data), Timeline())

    @property
    def network(self) -> Network:
        return self.trainer.network

    @property
    def step(self) -> int:
        return self.trainer.step

    @property
    def diverged(self) -> bool:
        return self.trainer.diverged

    @property
    def accuracy(self) -> float:
        """On the training points; 0 if there are none."""
        return self.scores()[0].accuracy or 0

    def snapshot(self) -> Snapshot:
        return Snapshot(self.settings, self.data, self.network.copy(), self.trainer.progress)

    def scores(self) -> tuple[Score, Score]:
        """On the training points, and on the test points."""
        if self._scores is None:
            self._scores = Score.of(self.trainer.whole), Score.of(self._test)
        return self._scores

    def trace(self) -> Trace:
        """The coming step; during the update phase, the one just taken."""
        if self._trace is None:
            self._trace = Trace(self.trainer)
        return self._trace

    def allows(self, command: Command) -> bool:
        return self.rules.unlocks(command.controls)

    def apply(self, command: Command, gesture: int | None = None) -> str:
        """Carries out a command, or returns why not. One gesture's edits undo together."""
        if not self.allows(command):
            return LOCKED
        playback = self.playback
        match command:
            case commands.StartOrPause():
                playback.running = not (playback.running or self._obstacle())
                return self._obstacle()
            case commands.NextPhase():
                playback.running = False
                self._next_phase()
                return self._obstacle()
            case commands.SetSpeed(index):
                playback.set_speed(index)
            case commands.ToggleTurbo():
                playback.set_speed(playback.before_turbo if playback.index == TURBO else TURBO)
                playback.running |= playback.index == TURBO and not self._obstacle()
            case commands.Rewind(step, exact):
                self._rewind(step, exact)
            case commands.Undo():
                return self._swap(self.undo_stack, self.redo_stack, "Nothing to undo.")
            case commands.Redo():
                return self._swap(self.redo_stack, self.undo_stack, "Nothing to redo.")
            case _:
                return self._edit(command, gesture)
        return ""

    def open(self, snapshot: Snapshot, marks: list[Mark]) -> None:
        """Carries on from a saved run. Undo brings back what was here."""
        self._remember(Entry(self.snapshot(), self.timeline.copy()))
        self.playback.running = False
        self._resume(snapshot, Timeline(list(marks), stride=stride_for(snapshot.step)))

    def tick(self) -> None:
        """Lets a sixtieth of a second pass."""
        if self.playback.tick():
            self._next_phase()

    def work(self, has_time: Callable[[], bool]) -> None:
        """Runs the steps that are due. Those that there is no time for are dropped, not owed."""
        due, start = self.playback.take_steps(), self.step
        batch = self.settings.batch_size or len(self.data.train)
        stretch = max(1, WORK_PER_STRETCH // (len(self.network.parameters) * batch + 40_000))
        while due > 0 and self.playback.running:
            due -= self._train(min(due, stretch))
            if not has_time():
                break
        if self.step != start:
            self._mark()

    def run(self, steps: int) -> int:
        """Trains at once, and returns the steps done."""
        done = self._train(steps)
        if done:
            self._mark()
        return done

    def _train(self, steps: int) -> int:
        start, stop_at, timeline = self.step, self.settings.stop_at, self.timeline
        last = min(start + steps, stop_at) if stop_at > start else start + steps
        timeline.cut_after(start)
        while self.step < last:
            # A long run may blow up early, so look only a little way ahead when thinning.
            timeline.make_room(min(last, 27 * self.step + 360))
            to_mark = timeline.stride - self.step % timeline.stride
            done = self.trainer.run(self.rules.steps_allowed(self, min(to_mark, last - self.step)))
            if not done:
                break
            self.steps_spent += done
            self._changed()
            if done == to_mark:
                self._mark()
                timeline.keep(self.snapshot(), is_edit=False)
            self.rules.trained(self)
        if self.step < start + steps or self.step == stop_at:
            self.playback.running = False
        if self.diverged:
            self._changed()
        return self.step - start

    def _obstacle(self) -> str:
        if self.diverged:
            return "Training blew up. Lower the rate or reset."
        return "" if len(self.data.train) else "There are no points yet. Draw some on the field."

    def _next_phase(self) -> None:
        playback = self.playback
        if self._obstacle():
            playback.running, playback.phase = False, None
            return
        if playback.phase is Phase.UPDATE:
            self._trace = None
        phase = Phase(0 if playback.phase is None else (playback.phase + 1) % len(Phase))
        playback.phase, playback.phase_ticks = phase, 0
        if phase is Phase.UPDATE:
            trace = self.trace()
            if self.run(1):
                self._trace = trace
            else:
                playback.phase = None

    def _edit(self, command: Command, gesture: int | None) -> str:
        before = self.snapshot()
        after = before.after(command, self.rules.keeps_test)
        if after is before:
            return ""
        if objection := self.rules.objection(after):
            return objection
        if gesture is None or gesture != self._gesture:
            keeps_weights = after.network is before.network
            self._remember(Entry(before, None if keeps_weights else self.timeline.copy()))
        self._gesture = gesture
        self._resume(after, self.timeline)
        return ""

    def _remember(self, entry: Entry) -> None:
        self.undo_stack.push(entry)
        self.redo_stack.entries.clear()

    def _swap(self, source: UndoStack, target: UndoStack, if_empty: str) -> str:
        if not source.entries:
            return if_empty
        entry, now = source.entries.pop(), self.snapshot()
        self._gesture = None
        then = entry.snapshot
        # A rewind can have changed the network's shape since; then the weights must go back too.
        if entry.timeline is None and then.settings.architecture == now.settings.architecture:
            target.push(Entry(now, None))
            self._resume(replace(now, settings=then.settings, data=then.data), self.timeline)
        else:
            target.push(Entry(now, self.timeline.copy()))
            self._resume(then, entry.timeline or Timeline())
        return ""

    def _rewind(self, step: int, exact: bool) -> None:
        if self.step == self.timeline.end:
            self.timeline.keep(self.snapshot(), is_edit=True)
        snapshot, replay = self.timeline.route_to(step, exact)
        self._load(snapshot)
        self.trainer.run(replay)
        self.playback.running, self.playback.phase = False, None

    def _resume(self, snapshot: Snapshot, timeline: Timeline) -> None:
        """Makes `snapshot` the newest moment of `timeline`."""
        self._load(snapshot)
        self.timeline = timeline
        timeline.cut_after(snapshot.step)
        if snapshot.step == 0 or timeline.end != snapshot.step:
            self._mark()
        timeline.keep(snapshot, is_edit=True)
        if snapshot.step == 0 or self.playback.phase is Phase.UPDATE:
            self.playback.phase = None

    def _load(self, snapshot: Snapshot) -> None:
        self.settings, self.data = snapshot.settings, snapshot.data
        self.trainer = snapshot.trainer()
        self._test = Pass(self.network, self.data.test)
        self._changed()

    def _changed(self) -> None:
        self.version = object()  # a new one whenever anything that a panel draws has changed
        self._scores = self._trace = None

    def _mark(self) -> None:
        train, test = self.scores()
        self.timeline.mark(Mark(self.step, train.loss, test.loss))
