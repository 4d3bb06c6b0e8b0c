"""What the player has chosen to look at. The panels share it; it never affects training."""

from dataclasses import dataclass, field

from nnsim.core.network import Neuron, Weight
from nnsim.game.experiment import Experiment
from nnsim.game.timeline import Mark
from nnsim.ui.figures.pulses import Replay

ERASER = 2  # brushes 0 and 1 paint the classes


@dataclass
class View:
    replay: Replay = field(default_factory=Replay)
    brush: int = 0
    show_test: bool = False
    hard_edge: bool = False
    show_lines: bool = False
    pinned: list[Mark] = field(default_factory=list)
    picture: str = "Network"
    lab_tab: str = ""  # empty while the lab is closed
    inspecting: bool = False
    point: int = 0  # the training point under inspection
    selected: Neuron | Weight | None = None
    pointed: Neuron | Weight | None = None
    probe: tuple[float, float] | None = None
    landscape_weights: tuple[Weight, Weight] = (Weight(0, 0, 0), Weight(0, 0, 1))

    @property
    def part(self) -> Neuron | Weight | None:
        return self.selected if self.pointed is None else self.pointed

    def select(self, part: Neuron | Weight | None) -> None:
        self.selected = part
        if isinstance(part, Weight) and part not in self.landscape_weights:
            self.landscape_weights = (self.landscape_weights[1], part)

    def keep_valid(self, experiment: Experiment) -> None:
        """Lets go of parts and points that are no longer there."""
        has = experiment.network.architecture.has
        if self.selected is not None and not has(self.selected):
            self.selected = None
        if self.pointed is not None and not has(self.pointed):
            self.pointed = None
        if not all(map(has, self.landscape_weights)):
            self.landscape_weights = View.landscape_weights
        self.point = min(self.point, max(len(experiment.data.train) - 1, 0))
