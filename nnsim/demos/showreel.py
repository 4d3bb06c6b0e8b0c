"""Real networks learning one shape after another, for the title screen and the attract loop."""

from pygame import FRect

from nnsim.game.experiment import Experiment
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.game.settings import Settings
from nnsim.ui.context import Ui
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.figures.plane import Plane
from nnsim.ui.figures.pulses import Replay

ACT_TICKS = 12 * TICKS_PER_SECOND
ACTS = (
    Settings(shape="spiral", points=250, hidden=(6, 6), optimizer="adam", learning_rate=0.03),
    Settings(shape="circle", points=160, hidden=(5, 5), learning_rate=0.2),
    Settings(shape="checker", points=250, hidden=(6, 5), optimizer="adam", learning_rate=0.03),
    Settings(shape="moons", points=160, hidden=(6, 4), learning_rate=0.4),
)


class Showreel:
    def __init__(self, largest_box: float) -> None:
        self.ticks = 0
        self.experiment = Experiment(ACTS[0])
        self._plane, self._diagram, self._replay = Plane(), Diagram(largest_box), Replay()

    def tick(self) -> None:
        self.ticks += 1
        act, within = divmod(self.ticks, ACT_TICKS)
        if within == 0:
            self.experiment = Experiment(ACTS[act % len(ACTS)])
        elif within > TICKS_PER_SECOND // 2 and within % 2:
            self.experiment.run(1)

    def draw(self, ui: Ui, field: FRect, network: FRect) -> None:
        experiment = self.experiment
        self._plane.draw(ui, field, experiment.network, calm=True)
        self._plane.draw_points(ui, experiment.data.train, experiment.scores()[0].wrong)
        self._diagram.draw(ui, network, experiment.network)
        self._replay.loop(ui, experiment)
        self._replay.draw(ui, self._diagram)
