"""The network's panel, for pictures."""

from pygame import FRect

from nnsim.core.network import Architecture, Neuron, Weight
from nnsim.messages import _
from nnsim.panels.network import NetworkPanel
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.sight import sight
from nnsim.ui.labels import Label
from nnsim.ui.layout import AtLeast, Node, Picture, Row, Share
from nnsim.ui.panel import panel


class InsidePanel(NetworkPanel):
    def layout(self, *on_wires: Node) -> Node:
        picture = sight(self.wiring.shown, self.moment, self.example, self.experiment.data)
        layers = (picture, *on_wires, *self.marks())

        def draw(canvas: Canvas, rect: FRect) -> None:
            for layer in layers:
                layer.draw(canvas, rect)

        return Picture(draw)

    def touch(self, drag: Drag) -> Effect:
        """A pixel's edges are too many to press. It picks its weight in the selected neuron."""
        if drag.began:
            part, selected = self.diagram(drag.rect).part_at(drag.spot), self.view.selected
            if part and part.layer < 0 and selected and selected.layer == 0:
                part = Weight(0, selected.row, part.row)
            self.view.select(None if isinstance(part, Neuron) and part == selected else part)
        return None


@panel
def captions(architecture: Architecture) -> Node:
    weights = _("Each neuron's weights. Ink on blue lights it up, and ink on orange dims it.")
    if not architecture.hidden:
        weights = _("Each output's weights. Ink on blue counts for it, and on orange against.")
    texts = ((_("What it gets: 16 × 16 pixels"), 26), (weights, 48), (_("Its chances"), 26))
    cells = (Share(Label(text, colour=theme.DIM, align="centre"), share) for text, share in texts)
    return AtLeast(Row(*cells, gap=10), 0, theme.TARGET)
