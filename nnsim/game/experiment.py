"""A network, its data and its past. Every mode plays one of these."""

from collections.abc import Callable
from dataclasses import replace

from nnsim.core.network import Network
from nnsim.core.propagation import Pass
from nnsim.game import commands
from nnsim.game.commands import Command
from nnsim.game.data import Data
from nnsim.game.history import Entry, History
from nnsim.game.playback import TURBO, Phase, Playback
from nnsim.game.rules import Rules
from nnsim.game.scores import Score
from nnsim.game.settings import Settings
from nnsim.game.snapshot import Snapshot
from nnsim.game.timeline import Mark, Timeline, stride_for
from nnsim.game.trace import Trace
from nnsim.messages import NO_TEXT, Text, _

LOCKED = _("That is locked here.")
WORK_PER_STRETCH = 4_000_000  # weights × points between looks at the clock
SPARSE_MARKS = 9000  # a run of pictures is marked as seldom as one of so many steps


def stretch_of(settings: Settings, data: Data) -> int:
    """The steps that take a millisecond or so on a desktop."""
    batch = settings.batch_size or len(data.train)
    return max(1, WORK_PER_STRETCH // (settings.architecture.parameter_count * batch + 40_000))


class Experiment:
    def __init__(
        self,
        settings: Settings | None = None,
        data: Data | None = None,
        rules: Rules | None = None,
        dealt: Settings | None = None,
    ) -> None:
        self.rules = rules or Rules()
        self.playback = Playback()
        self.steps_spent = 0  # never falls, whatever is reset, rewound or undone
        self.history, self.timeline = History(), Timeline()
        self._scores: tuple[Score, Score] | None = None
        self._trace: Trace | None = None
        self._resume(Snapshot.start(settings or Settings(), data, dealt), self.timeline)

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
        """On the training points; 0 if there are none. For a number, R²."""
        return self.scores()[0].quality or 0

    @property
    def is_rewound(self) -> bool:
        return self.step < self.timeline.end

    @property
    def stretch(self) -> int:
        return stretch_of(self.settings, self.data)

    def snapshot(self) -> Snapshot:
        network, progress = self.network.copy(), self.trainer.progress
        return Snapshot(self.settings, self.data, network, progress, self._dealt)

    def scores(self) -> tuple[Score, Score]:
        """On the training points, and on the test points."""
        if self._scores is None:
            unit = self.data.unit
            self._scores = Score.of(self.scored_pass, unit), Score.of(self._test, unit)
        return self._scores

    def trace(self) -> Trace:
        """The coming step; during the update phase, the one just taken."""
        if self._trace is None:
            self._trace = Trace(self.trainer)
        return self._trace

    def unlocks(self, control: str) -> bool:
        return self._unlocks({control})

    def allows(self, command: Command) -> bool:
        return self._unlocks(command.controls)

    def _unlocks(self, controls: set[str]) -> bool:
        """What the rules allow, and these points can take."""
        if not self.data.takes_examples and {"draw", "erase"} & controls:
            return False
        return self.rules.unlocks(controls)

    def apply(self, command: Command, gesture: int | None = None) -> Text:
        """Carries out a command, or returns why not. One gesture's edits undo together."""
        if not self.allows(command):
            return LOCKED
        playback, version = self.playback, self.version
        match command:
            case commands.StartOrPause():
                playback.running = not (playback.running or self._obstacle())
                return self._obstacle()
            case commands.NextPhase():
                playback.running = False
                self._next_phase()
                return self._obstacle()
            case commands.OneStep():
                playback.running, playback.phase = False, None
                self.run(1)
            case commands.SetSpeed(index):
                playback.set_speed(index)
            case commands.ToggleTurbo():
                playback.set_speed(playback.before_turbo if playback.index == TURBO else TURBO)
                playback.running |= playback.index == TURBO and not self._obstacle()
            case commands.Rewind(step, exact):
                self._rewind(step, exact)
                self.rules.applied(commands.Rewind(self.step), gesture)
            case _:
                refusal = self._change(command, gesture)
                if self.version is not version:
                    self.rules.applied(command, gesture)
                return refusal
        return NO_TEXT

    def open(self, snapshot: Snapshot, marks: list[Mark]) -> None:
        """Carries on from a saved run. Undo brings back what was here."""
        self.history.remember(self._entry())
        self.playback.running = False
        self._resume(snapshot, Timeline(list(marks), stride=stride_for(snapshot.step)))

    def supply(self, data: Data) -> None:
        """Puts in the points of an album that came without them. That is no edit to undo."""
        self._resume(replace(self.snapshot(), data=data), self.timeline)
        self._mark()

    def way_to(self, rewind: commands.Rewind) -> range:
        """The steps to stop at on the way, for a rewind that has much to replay."""
        start, replay = self.timeline.route_to(rewind.step, rewind.exact)
        is_on_the_way = start.step < self.step < start.step + replay
        return range(self.step if is_on_the_way else start.step, start.step + replay, self.stretch)

    def tick(self) -> None:
        """Lets a sixtieth of a second pass."""
        if self.playback.tick():
            self._next_phase()

    def work(self, has_time: Callable[[], bool]) -> None:
        """Runs the steps that are due. Those that there is no time for are dropped, not owed."""
        due, start = self.playback.take_steps(), self.step
        steps, most = 1, self.stretch
        while due > 0 and self.playback.running:
            due -= self._train(min(due, steps))
            if not has_time():
                break
            steps = min(2 * steps, most)  # a slow computer runs out of time while they are few
        is_due = (
            self.step != start and not self.data.album
        )  # scoring pictures takes many steps' time
        if is_due or (self.step > self.timeline.end and not self.playback.running):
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
        if self.is_rewound and last > start:
            self.history.remember(self._entry())  # the later steps are about to be replaced
            timeline.cut_after(start)
        while self.step < last:
            # A long run may blow up early, so look only a little way ahead when thinning.
            ahead = min(last, 27 * self.step + 360)
            sparse = SPARSE_MARKS if self.data.album else self.rules.seldom_marked
            timeline.make_room(max(ahead, sparse))
            to_mark = timeline.stride - self.step % timeline.stride
            done = self.trainer.run(self.rules.steps_allowed(min(to_mark, last - self.step)))
            if not done:
                break
            self.steps_spent += done
            self._changed()
            if done == to_mark:
                self._mark()
                timeline.keep(self.snapshot(), is_edit=False)
            self.rules.trained()
        if self.step < start + steps or self.step == stop_at:
            self.playback.running = False
        if self.diverged:
            self._changed()
        return self.step - start

    def _obstacle(self) -> Text:
        if self.diverged:
            return _("Training blew up. Lower the rate or reset.")
        if self.data.album and not self.data.album.can_be_learned:
            return _("It needs examples of two things at least. Draw one, and say what it is.")
        return (
            NO_TEXT
            if len(self.data.train)
            else _("There is nothing to learn from yet. Draw some examples.")
        )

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

    def _change(self, command: Command, gesture: int | None) -> Text:
        if isinstance(command, commands.Undo):
            return NO_TEXT if self._swap(is_undo=True) else _("Nothing to undo.")
        if isinstance(command, commands.Redo):
            return NO_TEXT if self._swap(is_undo=False) else _("Nothing to redo.")
        return self._edit(command, gesture)

    def _edit(self, command: Command, gesture: int | None) -> Text:
        def edit(moment: Snapshot) -> Snapshot:
            return moment.after(command, self.rules.keeps_test)

        before = self.snapshot()
        after = edit(before)
        if after is before:
            return NO_TEXT
        if objection := self.rules.objection(after):
            return objection
        after = self.rules.completed(after)
        if not self.history.continues(gesture, edit):
            self.history.remember(self._entry(after.network is before.network, gesture))
        self._resume(after, self.timeline)
        return NO_TEXT

    def _entry(self, keeps_weights: bool = False, gesture: int | None = None) -> Entry:
        """What leads back to now. After a rewind, that includes the later steps."""
        is_light = keeps_weights and not self.is_rewound
        return Entry(self.snapshot(), None if is_light else self.timeline.copy(), gesture)

    def _swap(self, is_undo: bool) -> bool:
        def keeps_weights(entry: Entry) -> bool:
            # A rewind can have changed the network's shape since; then the weights go back too.
            is_same_shape = entry.snapshot.settings.architecture == self.settings.architecture
            return entry.timeline is None and is_same_shape

        entry = self.history.swap(is_undo, lambda entry: self._entry(keeps_weights(entry)))
        if entry is None:
            return False
        then, timeline = entry.snapshot, entry.timeline or Timeline()
        if keeps_weights(entry):
            now = replace(self.snapshot(), settings=then.settings, data=then.data)
            self._resume(now, self.timeline)
        elif then.step < timeline.end:
            self.timeline = timeline
            timeline.pin(then)
            self._load(then)
            self.playback.running, self.playback.phase = False, None
        else:
            self._resume(then, timeline)
        return True

    def _rewind(self, step: int, exact: bool) -> None:
        if self.step > self.timeline.end:
            self._mark()
        if self.step == self.timeline.end:
            self.timeline.keep(self.snapshot(), is_edit=True)
        snapshot, replay = self.timeline.route_to(step, exact)
        target = snapshot.step + replay
        if not snapshot.step < self.step < target:  # else it is on the way there already
            self._load(snapshot)
        self.trainer.run(target - self.step)
        self._changed()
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
        self.settings, self.data, self._dealt = snapshot.settings, snapshot.data, snapshot.dealt
        self.trainer = snapshot.trainer()
        is_all = self.data.scored is self.data.train
        self.scored_pass = self.trainer.whole if is_all else Pass(self.network, self.data.scored)
        self._test = Pass(self.network, self.data.test)
        self._changed()

    def _changed(self) -> None:
        self.version = object()  # a new one whenever anything that a panel draws has changed
        self._scores = self._trace = None

    def _mark(self) -> None:
        train, test = self.scores()
        self.timeline.mark(Mark(self.step, train.loss, test.loss))
