"""The teacher's door: three steps, in the order in which they are taken."""

from pygame import FRect

from nnsim.files.levels.packs import campaign
from nnsim.messages import Text, _, joined, verbatim
from nnsim.scenes.base import page
from nnsim.scenes.levels.faces import level_picture
from nnsim.scenes.teacher.paperwork import TeacherScene
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.destinations import ToMarks, ToOwnLevels, ToPackMaker
from nnsim.ui.effects import Effect
from nnsim.ui.geometry import box
from nnsim.ui.labels import Label, icon, stars
from nnsim.ui.layout import (
    AtLeast,
    Column,
    Middle,
    Node,
    Pad,
    Picture,
    Rest,
    Row,
    Share,
    Square,
    grid,
)
from nnsim.ui.panel import panel
from nnsim.ui.styles import BANNER, LEAD, PROSE
from nnsim.ui.widgets import Pressable


def _draw_marks(canvas: Canvas, rect: FRect) -> None:
    """A markbook, as a sign."""
    canvas.rect(rect, theme.WELL, 6)
    pitch = rect.h / 6
    for row, earned in enumerate([(3, 3), (3, 1), (2, 2), (3, 2), (3, 0)], 1):
        y = rect.y + row * pitch
        canvas.rect(
            FRect(rect.x + pitch / 2, y - 4, rect.w * (0.24 - row % 3 * 0.04), 8), theme.FAINT, 4
        )
        for column, count in enumerate(earned):
            stars(pitch / 2, count).draw(
                canvas, box((rect.x + rect.w * (0.5 + 0.31 * column), y), 1)
            )


@panel
def _doors(upright: bool) -> Node:
    def door(number: int, id: str, title: Text, text: Text, picture: Node, effect: Effect) -> Node:
        heading = Label(joined([verbatim(f"{number}."), title]), BANNER, align="centre")
        words = Column(heading, AtLeast(Column(Label(text, PROSE, theme.DIM, "centre")), 0, 116))
        shown = Rest(Square(picture))
        inside = (
            Row(shown, Share(Middle(words)), gap=20) if upright else Column(shown, words, gap=16)
        )
        return Rest(Pressable(Pad(inside, 24, 24), id, effect, number == 2, theme.ACCENT))

    levels = campaign().levels
    some = [
        *map(level_picture, (levels[5], levels[8], levels[14])),
        icon("book", 90, theme.POSITIVE),
    ]
    doors = (
        door(
            1,
            "my-levels",
            _("My levels"),
            _("If you like, make a level from your class's spreadsheet, or change one of ours."),
            level_picture(levels[0]),
            ToOwnLevels(),
        ),
        door(
            2,
            "set-work",
            _("Set work"),
            _("Pick levels and lessons. Share them as one file or link, and print a worksheet."),
            grid(some, 2, 10, 2),
            ToPackMaker(),
        ),
        door(
            3,
            "mark",
            _("Mark"),
            _("Open what pupils hand in. See their stars and answers, and export the marks."),
            Picture(_draw_marks),
            ToMarks(),
        ),
    )
    promise = _("There is no account and no server. Pupils' work stays on this computer.")
    body = Column(
        Rest((Column if upright else Row)(*doors, gap=16)),
        Label(promise, LEAD, theme.DIM, "centre"),
        gap=14,
    )
    return page(_("Teacher"), Node(), Pad(body, 8, 8))


class Desk(TeacherScene):
    name = "teacher"

    @property
    def address(self) -> str:
        return "teacher"

    def layout(self, screen: Screen) -> Node:
        return _doors(screen.upright)
