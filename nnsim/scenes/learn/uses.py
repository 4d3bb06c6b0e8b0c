"""The training loop, relabelled for the jobs that it does in the world."""

from collections.abc import Mapping
from typing import Any

from pygame import FRect

from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings
from nnsim.scenes.base import Shell
from nnsim.scenes.learn.exhibit import Exhibit
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import assign
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.figures.pulses import Replay
from nnsim.ui.layout import columns, cut_bottom, cut_top, inset
from nnsim.ui.widgets import choices


class Uses(Exhibit):
    """Setup: for each use, what goes `in`, what comes `out`, and its `size`."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        self.use = next(iter(setup))
        self._experiment = Experiment(Settings(shape="spiral", hidden=(7, 7, 7), learning_rate=0.1))
        self._diagram, self._replay = Diagram(44), Replay()

    @property
    def is_moving(self) -> bool:
        return True

    def tick(self) -> None:
        self._experiment.run(1)

    def values(self) -> dict[str, str]:
        return {**self.setup[self.use], "ours": f"{len(self._experiment.network.parameters):,}"}

    def draw(self, ui: Ui, rect: FRect) -> None:
        choices(
            ui,
            cut_top(rect, 48),
            {use: use for use in self.setup},
            self.use,
            lambda use: assign(self, "use", use),
            20,
        )
        left, right = columns(cut_bottom(rect, 40), 2)
        ui.text(f"{self.setup[self.use]['in']} →", left, 22, theme.FORWARD, bold=True)
        ui.text(f"→ {self.setup[self.use]['out']}", right, 22, theme.LOSS, "right", True)
        self._diagram.draw(ui, inset(rect, 12, 4), self._experiment.network)
        self._replay.loop(ui, self._experiment)
        self._replay.draw(ui, self._diagram)
