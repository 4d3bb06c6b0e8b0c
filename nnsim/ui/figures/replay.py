"""Chooses the moment of training that the pulses show."""

from nnsim.game.experiment import Experiment
from nnsim.game.playback import TICKS_PER_SECOND, Phase
from nnsim.ui.figures.diagram import USUAL_BOX
from nnsim.ui.figures.pulses import Moment, pulses
from nnsim.ui.figures.wiring import LiveWiring, wiring
from nnsim.ui.frame import Frame
from nnsim.ui.layout import Node, Stack

STEP_SECONDS = 1.2  # one showing of a phase that the player stepped to
PHASE_SECONDS = (0.9, 0.3, 0.9, 0.35)  # when training is too fast to show every step


class Replay:
    def __init__(self) -> None:
        self.moment: Moment | None = None
        self._beat: object = None

    @property
    def phase(self) -> Phase | None:
        return self.moment.phase if self.moment else None

    def follow(self, frame: Frame, experiment: Experiment) -> None:
        playback = experiment.playback
        if playback.phase is not None:
            ticks, is_resting = playback.phase_ticks + frame.between_ticks, False
            if playback.running:
                progress = min(ticks / max(playback.speed.phase_ticks, 1), 1)
            else:
                showings, progress = divmod(ticks / TICKS_PER_SECOND / STEP_SECONDS, 1)
                is_resting = showings >= (1 if playback.phase is Phase.UPDATE else 3)
            self.moment = Moment(
                experiment.trace(), playback.phase, 0 if is_resting else progress, is_resting
            )
            frame.animating |= not is_resting
        elif playback.running:
            self.loop(frame, experiment)
        else:
            self.moment = None

    def loop(self, frame: Frame, experiment: Experiment) -> None:
        """Shows the newest step at a pace that the eye can follow, then the newest again."""
        now = self.moment or Moment(experiment.trace(), Phase.FORWARD, 0)
        phase, progress = now.phase, now.progress + frame.elapsed / PHASE_SECONDS[now.phase]
        is_stale = now.trace.before.architecture != experiment.network.architecture
        if progress >= 1:
            phase, progress = Phase((phase + 1) % len(Phase)), 0
            is_stale |= phase is Phase.FORWARD
        self.moment = Moment(experiment.trace() if is_stale else now.trace, phase, progress)
        frame.animating = True

    def play_sounds(self, frame: Frame) -> None:
        """Ticks rise going forward and fall coming back, and a tone sinks with the loss."""
        if (now := self.moment) is None or now.is_resting:
            return
        depth, moving = len(now.trace.signals), now.phase in (Phase.FORWARD, Phase.BACKWARD)
        layer = int(now.progress * depth) if moving else 0
        if self._beat != (now.phase, layer):
            self._beat = (now.phase, layer)
            if moving:
                frame.sound.play("tick", layer if now.phase is Phase.FORWARD else depth - 2 - layer)
            elif now.phase is Phase.LOSS:
                frame.sound.play("tone", round(10 * min(now.trace.loss, 1) ** 0.5))


class LiveNetwork:
    """An experiment's diagram and pulses, with nothing to touch."""

    def __init__(self, largest_box: float = USUAL_BOX) -> None:
        self.wiring, self.replay = LiveWiring(largest_box), Replay()

    def update(self, frame: Frame, experiment: Experiment, is_pulsing: bool = True) -> None:
        self.wiring.update(frame, experiment.network)
        if is_pulsing:
            self.replay.loop(frame, experiment)
        else:
            self.replay.moment = None

    def layout(self) -> Node:
        return Stack(wiring(self.wiring.shown), pulses(self.wiring.shown, self.replay.moment))
