"""Where the workbench's panels go."""

from dataclasses import dataclass

from pygame import FRect

from nnsim.ui.canvas import Canvas
from nnsim.ui.layout import AtLeast, Column, Node, Rest, Row, Share, Unmeasured, Wide

STRIP = 168  # the height of the explainer and the loss graph
FIELD_TRIM = 86  # how much taller than wide the field's panel is
LAB_WIDTH, INSPECTOR_WIDTH = 310, 410


@dataclass
class Arrangement(Node):
    field: Node
    picture: Node
    explainer: Node
    progress: Node
    lab: Node | None
    inspector: Node | None

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        (self._upright if canvas.screen.upright else self._level)(rect).draw(canvas, rect)

    def _beside(self, main: Node) -> Node:
        side = self.inspector or self.lab
        width = INSPECTOR_WIDTH if self.inspector else LAB_WIDTH
        return Row(Share(main), side and Wide(side, width))

    def _upright(self, room: FRect) -> Node:
        top = max(room.h * 0.5, 560 if self.inspector else 0)
        strip = AtLeast(Row(Share(self.explainer), Share(Unmeasured(self.progress))), 0, STRIP)
        return Column(
            AtLeast(Unmeasured(self._beside(self.field)), 0, top), Rest(self.picture), strip
        )

    def _level(self, room: FRect) -> Node:
        widest = room.w * (0.31 if self.inspector else 0.34 if self.lab else 0.46)
        width, left, below = min(room.h - FIELD_TRIM, widest), self.field, self.explainer
        if room.h - width - FIELD_TRIM > STRIP + 20:
            left = Column(AtLeast(Unmeasured(left), 0, width + FIELD_TRIM), Rest(self.progress))
        elif not self.inspector:
            below = Row(Share(below, 11), Share(Unmeasured(self.progress), 10))
        strip = AtLeast(below, 0, STRIP)
        if self.inspector:
            right = self._beside(Column(Rest(self.picture), strip))
        else:
            right = Column(Rest(self._beside(self.picture)), strip)
        return Row(Wide(Unmeasured(left), width), Share(right))
