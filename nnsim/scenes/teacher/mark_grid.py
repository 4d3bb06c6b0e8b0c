"""Pupils down, levels across, with totals; a page of each at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from pygame import FRect

from nnsim.files.marking.markbook import Heading, mean_stars, total
from nnsim.files.marking.pupils import Pupil
from nnsim.files.marking.rows import lesson_mark, quizzed
from nnsim.game.own_words import shortened
from nnsim.messages import NO_TEXT, _, joined, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.keys import name_in_room
from nnsim.ui.labels import Label, OneLine, icon, meter, number, stars
from nnsim.ui.layout import (
    SPRING,
    AtLeast,
    Column,
    Grow,
    Middle,
    Node,
    Pad,
    Picture,
    Row,
    Share,
    Wide,
)
from nnsim.ui.numbers import fixed
from nnsim.ui.paging import page_buttons, page_of
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, BUTTON, roomier
from nnsim.ui.theme import TARGET
from nnsim.ui.widgets import Pressable

NAME_WIDTH, TOTAL_WIDTH, NARROWEST, WIDEST = 200, 76, 118, 230
HEAD_HEIGHT, MEAN_HEIGHT, GAP = 68, 26, 2
OWED = _("a written answer is missing")


@dataclass(frozen=True)
class GridProps:
    pupils: tuple[Pupil, ...]
    headings: tuple[Heading, ...]
    is_replaying: bool  # only so that the table is drawn afresh when that ends
    open_work: Callable[[Pupil, Heading], Effect]
    open_pupil: Callable[[Pupil], Effect]
    open_heading: Callable[[Heading], Effect]


def mark_grid(props: GridProps, buttons: Sequence[Node]) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        room = rect.w - NAME_WIDTH - TOTAL_WIDTH - GAP
        across = int(room / roomier(NARROWEST))
        down = max(int((rect.h - HEAD_HEIGHT - MEAN_HEIGHT - TARGET - 3 * GAP) / (TARGET + GAP)), 1)
        width = min(room / min(max(len(props.headings), 1), across), WIDEST) - GAP
        wide, long = ceil(len(props.headings) / across), ceil(len(props.pupils) / down)
        left, top = page_of(canvas, "levels", wide) * across, page_of(canvas, "pupils", long) * down
        table = _table(props, range(top, top + down), range(left, left + across), width)
        pupils = page_buttons("pupils", long, words=_("Pupils {number}/{count}"))
        levels = page_buttons("levels", wide, "levels", _("Levels {number}/{count}"))
        corner = Middle(levels or Node())
        footer = Row(
            *buttons, Share(_key(props)), pupils and Wide(pupils, NAME_WIDTH + TOTAL_WIDTH)
        )
        Column(Grow(table), footer, gap=GAP).draw(canvas, rect)
        corner.draw(canvas, FRect(rect.topleft, (NAME_WIDTH + TOTAL_WIDTH, HEAD_HEIGHT)))

    return Picture(draw)


@panel
def _key(props: GridProps) -> Node:
    if not any(_owes_an_answer(p, heading) for p in props.pupils for heading in props.headings):
        return Node()
    return Pad(Row(icon("pencil", 18, theme.LOSS), Share(Label(OWED, colour=theme.DIM))), 12)


@panel
def _table(props: GridProps, rows: range, columns: range, width: float) -> Node:
    headings = list(enumerate(props.headings, 1))[columns.start : columns.stop]
    possible = sum(each.possible for each in props.headings)

    def line(first: Node, second: Node, cells: list[Node], height: float) -> Node:
        parts = (Wide(Share(cell), width) for cell in cells)
        return AtLeast(
            Row(Wide(first, NAME_WIDTH), Wide(second, TOTAL_WIDTH), *parts, gap=GAP), 0, height
        )

    def of_pupil(row: int, pupil: Pupil) -> Node:
        face = Pad(name_in_room(pupil.name), 10)
        name = Pressable(face, f"pupil-{row}", Call(props.open_pupil, pupil))
        earned = number(
            f"{total(pupil, props.headings)}/{possible}", BUTTON, theme.ACCENT, align="centre"
        )
        cells = [
            _cell(props, pupil, heading, f"cell-{row}-{column}") for column, heading in headings
        ]
        return line(name, earned, cells, TARGET)

    titles = [_title(props, heading, column, width) for column, heading in headings]
    mean = sum(total(pupil, props.headings) for pupil in props.pupils) / len(props.pupils)
    label = Pad(OneLine(_("Average, if tried"), colour=theme.DIM), 10)
    means = [_mean(props.pupils, heading) for _column, heading in headings]
    return Column(
        line(Node(), Node(), titles, HEAD_HEIGHT),
        *(of_pupil(*each) for each in list(enumerate(props.pupils, 1))[rows.start : rows.stop]),
        line(label, number(fixed(mean, 1), colour=theme.DIM, align="centre"), means, MEAN_HEIGHT),
        gap=GAP,
    )


def _title(props: GridProps, heading: Heading, column: int, width: float) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        longest, title = 60, str(heading.title)
        while (
            len(canvas.wrap(words := verbatim(shortened(title, longest)), BODY, rect.w))
            > rect.h // BODY.pitch
        ):
            longest -= 3
        Label(words, BODY, theme.POSITIVE if heading.lesson else theme.TEXT, "centre").draw(
            canvas, rect
        )

    return Pressable(Pad(Picture(draw), 4), f"level-{column}", Call(props.open_heading, heading))


def _cell(props: GridProps, pupil: Pupil, heading: Heading, id: str) -> Node:
    name = NO_TEXT
    face: Node = Label(verbatim("–"), colour=theme.DIM, align="centre")
    if heading.lesson and (mark := lesson_mark(pupil.player, heading.lesson)):
        is_right = all(each.is_right for each in quizzed(pupil.player, heading.lesson))
        face = OneLine(mark, colour=theme.GOOD if is_right else theme.LOSS, align="centre")
    elif cell := pupil.cells.get(heading.key):
        work, sign = cell.work, None
        if work.is_flagged or not work.moment:
            sign = (
                icon("warning", 20, theme.WRONG)
                if work.is_flagged
                else icon("help", 18, theme.LOSS)
            )
        name = _(
            "{name}: {earned} of {count} stars",
            name=pupil.name,
            earned=work.stars,
            count=heading.possible,
        )
        if _owes_an_answer(pupil, heading):
            sign, name = sign or icon("pencil", 18, theme.LOSS), joined([name, OWED], ". ")
        face = Row(SPRING, stars(20, work.stars, heading.possible), sign, SPRING, gap=3)
    else:
        return face
    return Pressable(
        face,
        id,
        Call(props.open_work, pupil, heading),
        name=name and joined([heading.title, name], ", "),
    )


def _owes_an_answer(pupil: Pupil, heading: Heading) -> bool:
    """An explanation is asked for only after a win."""
    level, cell = heading.level, pupil.cells.get(heading.key)
    if not (level and cell):
        return False
    asked = {"predict": level.predict, "explain": cell.work.stars and level.explain}
    return any(asked[kind] and not pupil.player.reply(f"{kind}/{heading.key}") for kind in asked)


def _mean(pupils: Sequence[Pupil], heading: Heading) -> Node:
    if (mean := mean_stars(pupils, heading)) is None:
        return Node()
    share = mean / heading.possible
    colour = theme.GOOD if share >= 0.8 else theme.LOSS if share >= 0.5 else theme.NEGATIVE
    return Pad(Row(Share(meter(share, colour)), number(fixed(mean, 1), colour=theme.DIM)), 10)
