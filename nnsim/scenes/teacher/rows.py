"""A level or a lesson as one line of a list."""

from nnsim.files.lessons import Lesson
from nnsim.files.levels.setting_work import Item
from nnsim.messages import Text, _, authored, headed, joined, verbatim
from nnsim.scenes.levels.faces import level_picture, opening
from nnsim.ui import theme
from nnsim.ui.figures.keys import line_in_room
from nnsim.ui.labels import icon
from nnsim.ui.layout import Column, Middle, Node, Row, Share, Wide
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, LEAD

ROW_HEIGHT = 56


def title_of(item: Item) -> Text:
    return authored(item.title) if isinstance(item, Lesson) else item.data.say(item.title)


@panel
def item_face(item: Item, number: int, line: Text, colour: theme.Colour = theme.DIM) -> Node:
    """Number 0 is none."""
    picture = icon("book", 30, theme.POSITIVE) if isinstance(item, Lesson) else level_picture(item)
    title = joined([verbatim(f"{number}." if number else ""), title_of(item)])
    words = Column(line_in_room(title, LEAD.strong), line_in_room(line, BODY, colour), gap=0)
    return Row(Wide(picture, ROW_HEIGHT - 10), Share(Middle(words)), gap=10)


def summary_of(item: Item) -> Text:
    if isinstance(item, Lesson):
        return authored(item.summary)
    words = opening(item) or _("It has no briefing.")
    return headed(item.data.say(item.chapter), words) if item.chapter else words
