"""The training loop, relabelled for the jobs that it does in the world."""

from collections.abc import Callable, Mapping
from typing import Any

from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings
from nnsim.messages import Text, authored, joined, local, verbatim
from nnsim.scenes.base import Services
from nnsim.scenes.learn.exhibit import Exhibit, picker
from nnsim.ui import theme
from nnsim.ui.figures.replay import LiveNetwork
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label
from nnsim.ui.layout import Column, Node, Pad, Rest, Row, Share
from nnsim.ui.panel import panel
from nnsim.ui.styles import SECTION


class Uses(Exhibit):
    """Setup: for each use, what goes `in`, what comes `out`, and its `size`."""

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        self.use = next(iter(setup))
        self._experiment = Experiment(Settings(shape="spiral", hidden=(7, 7, 7), learning_rate=0.1))
        self._network = LiveNetwork(44)

    @property
    def is_moving(self) -> bool:
        return True

    def tick(self) -> None:
        self._experiment.run(1)

    def values(self) -> dict[str, str | Text]:
        facts = {name: authored(text) for name, text in self.setup[self.use].items()}
        return {**facts, "ours": local(f"{len(self._experiment.network.parameters):,}")}

    def _choose(self, use: str) -> None:
        self.use = use

    def update(self, frame: Frame) -> None:
        self._network.update(frame, self._experiment)

    def layout(self) -> Node:
        facts = self.setup[self.use]
        network = Rest(Pad(self._network.layout(), 12, 4))
        return Column(
            _uses(tuple(self.setup), self.use, self._choose),
            network,
            _ends(facts["in"], facts["out"]),
        )


@panel
def _uses(uses: tuple[str, ...], chosen: str, choose: Callable[[str], None]) -> Node:
    return picker({use: authored(use) for use in uses}, chosen, choose)


@panel
def _ends(goes_in: str, comes_out: str) -> Node:
    return Row(
        Share(Label(joined([authored(goes_in), verbatim("→")]), SECTION, theme.FORWARD)),
        Share(Label(joined([verbatim("→"), authored(comes_out)]), SECTION, theme.LOSS, "right")),
    )
