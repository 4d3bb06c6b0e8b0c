"""A network that learns to read digits, there on the page."""

from collections.abc import Mapping
from typing import Any

from nnsim.demos.digit_show import DigitShow
from nnsim.messages import Text, _, local
from nnsim.scenes.base import Services
from nnsim.scenes.learn.exhibit import Exhibit, big_button
from nnsim.ui import theme
from nnsim.ui.destinations import ToPictures
from nnsim.ui.effects import Call, Effect
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.labels import Label
from nnsim.ui.layout import Column, Grow, Node, Rest, Row, Share
from nnsim.ui.panel import panel
from nnsim.ui.styles import SECTION


class DigitReader(Exhibit):
    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        self.demo = services.kept(DigitShow, lambda: DigitShow(1))  # it learns on, page after page
        self._step = 0

    @property
    def is_moving(self) -> bool:
        return True

    def tick(self) -> None:
        self.demo.tick()

    def values(self) -> dict[str, str]:
        weights = len(self.demo.experiment.network.parameters)
        return {"weights": local(f"{weights:,}"), "step": local(f"{self._step:,}")}

    def update(self, frame: Frame) -> None:
        self.demo.update(frame)
        if frame.is_turn(Turn.NUMBERS):
            self._step = self.demo.experiment.step

    def layout(self) -> Node:
        show = self.demo
        top = Row(Share(show.pad(is_live=True)), Share(_beside(show.caption, Call(show.clear))))
        return Column(Rest(top), Rest(show.network()), gap=14)


@panel
def _beside(caption: Text, clear: Effect) -> Node:
    return Column(
        Grow(Label(caption, SECTION, theme.LOSS, "centre")),
        big_button("clear", _("Clear"), clear, "erase"),
        big_button("open-pictures", _("Open Pictures"), ToPictures()),
    )
