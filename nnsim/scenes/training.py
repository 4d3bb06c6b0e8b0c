"""What every scene has in which a player steers one experiment, whatever its inputs are."""

from collections.abc import Callable

from nnsim.dialogs.waiting import Waiting
from nnsim.game import commands
from nnsim.game.experiment import Experiment
from nnsim.game.jobs import Job
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _
from nnsim.panels.confusion import ConfusionPanel
from nnsim.panels.control_bar import BAR_SETTINGS, BarProps
from nnsim.panels.explainer import ExplainerPanel
from nnsim.panels.inspector import InspectorPanel
from nnsim.panels.loss_graph import LossPanel
from nnsim.panels.network import NetworkPanel
from nnsim.panels.network_tools import PartProps
from nnsim.panels.readouts import ReadoutProps
from nnsim.panels.setting_controls import turned
from nnsim.panels.view import View
from nnsim.scenes.base import Scene, Services
from nnsim.ui.effects import Call, Effect, Toast
from nnsim.ui.frame import Frame, Turn

TURNS = {
    Intent.NEXT_ACTIVATION: ("activation", 1),
    Intent.PREVIOUS_ACTIVATION: ("activation", -1),
    Intent.RATE_UP: ("learning_rate", 1),
    Intent.RATE_DOWN: ("learning_rate", -1),
}
QUICK_REWIND = 3  # stretches of training; a longer one must not hold up the frames


class TrainingScene(Scene):
    readouts: ReadoutProps

    def __init__(self, services: Services, experiment: Experiment, network: NetworkPanel) -> None:
        super().__init__(services)
        self.experiment, self.view, self.network = experiment, View(), network
        self.loss, self.confusion = LossPanel(), ConfusionPanel()
        self.explainer, self.inspector = ExplainerPanel(), InspectorPanel()
        self.part: PartProps | None = None
        self._shown_version: object = None
        self._was_running = False

    @property
    def is_moving(self) -> bool:
        return self.experiment.playback.running or self.experiment.version != self._shown_version

    @property
    def is_worth_watching(self) -> bool:
        return self.experiment.playback.running

    @property
    def spoken_readouts(self) -> Text:
        return self.readouts.in_words

    def tick(self) -> Effect:
        self.experiment.tick()
        return None

    def work(self, has_time: Callable[[], bool]) -> None:
        self.experiment.work(has_time)

    def apply(self, command: commands.Command) -> Effect:
        if isinstance(command, commands.Rewind) and self.experiment.allows(command):
            stops = self.experiment.way_to(command)
            if len(stops) > QUICK_REWIND:
                return Waiting(_("Rewinding"), self._rewinding([*stops, command.step]))
        refusal = self.experiment.apply(command, self.services.frame.input.gesture)
        self._was_running = False
        return Toast(refusal) if refusal else None

    def _rewinding(self, stops: list[int]) -> Job[Effect]:
        for step in stops:
            self.experiment.apply(commands.Rewind(step))
            yield step
        return None

    def on_intent(self, intent: Intent) -> Effect:
        experiment = self.experiment
        if intent in TURNS:
            return turned(experiment.settings, *TURNS[intent])
        if intent is Intent.BACK and self.view.selected is not None:
            return Call(self.view.select, None)
        if intent is Intent.BACK and self.view.has_side_panel:
            return Call(self.view.close_side_panel)
        keys: dict[Intent, Effect] = {
            Intent.START: commands.StartOrPause(),
            Intent.STEP: commands.NextPhase(),
            Intent.RESET: commands.RESET,
            Intent.NEW_WEIGHTS: commands.new_weights(experiment.settings),
            Intent.SLOWER: commands.SetSpeed(experiment.playback.index - 1),
            Intent.FASTER: commands.SetSpeed(experiment.playback.index + 1),
            Intent.TURBO: commands.ToggleTurbo(),
            Intent.STEP_BACK: commands.Rewind(experiment.step - 1),
            Intent.STEP_FORWARD: commands.Rewind(experiment.step + 1),
            Intent.UNDO: commands.Undo(),
            Intent.REDO: commands.Redo(),
        }
        return keys.get(intent) or super().on_intent(intent)

    def tip(self) -> Text:
        """What to try next."""
        return NO_TEXT

    def update_pictures(self, frame: Frame) -> None:
        """Those that depend on the kind of inputs."""
        raise NotImplementedError

    def update(self, frame: Frame) -> None:
        experiment, view, playback = self.experiment, self.view, self.experiment.playback
        self._shown_version = experiment.version
        view.keep_valid(experiment)
        view.replay.follow(frame, experiment)
        view.replay.play_sounds(frame)
        view.pointed = None
        self.update_pictures(frame)
        if view.inspecting:
            self.inspector.update(frame, experiment, view)
        self.loss.update(frame, experiment, view.pinned)
        self.explainer.update(frame, experiment, view.replay.phase, self.tip())

        # In a run of training, numbers change no faster than they can be read.
        is_hurried = self._was_running and playback.running and playback.phase is None
        self._was_running = playback.running
        if not is_hurried or frame.is_turn(Turn.NUMBERS):
            self.readouts = ReadoutProps.of(experiment)
            part, example = view.part, self.network.example
            self.part = (
                None
                if part is None
                else PartProps.of(experiment, part, part == view.selected, example)
            )

    def bar_props(
        self, more: Effect, links: bool, names: tuple[str, ...] = BAR_SETTINGS
    ) -> BarProps:
        experiment = self.experiment
        return BarProps(
            settings=experiment.settings,
            data_title=experiment.data.shown_title,
            unlocked=tuple(filter(experiment.unlocks, names)),
            running=experiment.playback.running,
            diverged=experiment.diverged,
            speed=experiment.playback.index,
            more=more,
            is_lab_open=self.view.is_lab_open,
            links=links,
        )
