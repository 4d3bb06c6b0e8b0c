"""How well each class or group is served, beside the score for all of them together."""

from nnsim.messages import Text, _
from nnsim.ui import theme
from nnsim.ui.labels import Label, meter, number
from nnsim.ui.layout import Card, Column, Node, Row, Share
from nnsim.ui.numbers import percent
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON


@panel
def group_bars(overall: float, groups: tuple[tuple[Text, float], ...]) -> Node:
    def line(name: Text, share: float, colour: theme.Colour) -> Node:
        figure = number(percent(share, 0), BUTTON, colour, "100%")
        return Column(Row(Share(Label(name)), figure), meter(share, colour), gap=0)

    worst = min((share for _name, share in groups), default=0)
    lines = (
        line(name, share, theme.WRONG if share == worst < overall - 0.1 else theme.POSITIVE)
        for name, share in groups
    )
    return Card(
        Paged("groups", line(_("All together"), overall, theme.TEXT), *lines, gap=6, is_main=False),
        12,
        8,
    )
