"""Real networks learning one shape after another, for the title screen and the attract loop."""

from nnsim.game.experiment import Experiment
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.game.settings import Settings
from nnsim.ui.figures.field import LiveField
from nnsim.ui.figures.replay import LiveNetwork
from nnsim.ui.frame import Frame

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
        self.field, self.network = LiveField(), LiveNetwork(largest_box)

    def tick(self) -> None:
        self.ticks += 1
        act, within = divmod(self.ticks, ACT_TICKS)
        if within == 0:
            self.experiment = Experiment(ACTS[act % len(ACTS)])
        elif within > TICKS_PER_SECOND // 2 and within % 2:
            self.experiment.run(1)

    def update(self, frame: Frame) -> None:
        self.field.update(frame, self.experiment)
        self.network.update(frame, self.experiment)
