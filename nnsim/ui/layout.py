"""Rows and columns that take their sizes from what they hold."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from pygame import FRect

from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.geometry import inset, square_in
from nnsim.ui.theme import GAP, Colour

Widths = tuple[float, float]  # the least that it can do with, and what it needs to wrap nothing


class Node:
    """Something that can be measured and drawn. As it is, it is an empty space of no size."""

    weight: float = 0  # its share of the room that a row or column has to spare

    def widths(self, canvas: Canvas) -> Widths:
        return 0, 0

    def height(self, canvas: Canvas, width: float) -> float:
        return 0

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        pass


@dataclass
class Wrapper(Node):
    child: Node

    def widths(self, canvas: Canvas) -> Widths:
        return self.child.widths(canvas)

    def height(self, canvas: Canvas, width: float) -> float:
        return self.child.height(canvas, width)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.child.draw(canvas, rect)


@dataclass
class Grow(Wrapper):
    """Takes spare room, and at least as much as its content needs."""

    weight: float = 1


class Share(Grow):
    """Takes a share of a row's width, whatever its content needs."""

    def widths(self, canvas: Canvas) -> Widths:
        return 0, 0


class Rest(Share):
    """Takes a share of a column's height too, whatever its content needs."""

    def height(self, canvas: Canvas, width: float) -> float:
        return 0


SPRING = Grow(Node())


@dataclass
class AtLeast(Wrapper):
    least_width: float = 0
    least_height: float = 0

    def widths(self, canvas: Canvas) -> Widths:
        least, natural = self.child.widths(canvas)
        return max(least, self.least_width), max(natural, self.least_width)

    def height(self, canvas: Canvas, width: float) -> float:
        return max(self.child.height(canvas, width), self.least_height)


@dataclass
class Wide(Wrapper):
    """Has this width, unless its content cannot do with so little."""

    width: float = 0

    def widths(self, canvas: Canvas) -> Widths:
        width = max(self.child.widths(canvas)[0], self.width)
        return width, width


@dataclass
class Pad(Wrapper):
    x: float = 0
    y: float = 0

    def widths(self, canvas: Canvas) -> Widths:
        least, natural = self.child.widths(canvas)
        return least + 2 * self.x, natural + 2 * self.x

    def height(self, canvas: Canvas, width: float) -> float:
        return self.child.height(canvas, width - 2 * self.x) + 2 * self.y

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.child.draw(canvas, inset(rect, self.x, self.y))


@dataclass
class Card(Pad):
    x: float = 10
    y: float = 8
    border: Colour = theme.BORDER
    fill: Colour = theme.PANEL

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        canvas.card(rect, self.border, self.fill)
        super().draw(canvas, rect)


class Middle(Wrapper):
    """At its own height, in the middle of the height that it is given."""

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        height = min(self.child.height(canvas, rect.w), rect.h)
        self.child.draw(canvas, FRect(rect.x, rect.centery - height / 2, rect.w, height))


class Unseen(Wrapper):
    """Takes the room that its content would, and draws nothing."""

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        pass


class Unmeasured(Wrapper):
    """Asks for no room, and draws its content in whatever it gets."""

    def widths(self, canvas: Canvas) -> Widths:
        return 0, 0

    def height(self, canvas: Canvas, width: float) -> float:
        return 0


class Square(Wrapper):
    """The largest square that fits."""

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.child.draw(canvas, square_in(rect))


@dataclass
class Picture(Node):
    """Drawn by a function, in whatever room it gets."""

    paint: Callable[[Canvas, FRect], object]
    width: float = 0
    tall: float = 0

    def widths(self, canvas: Canvas) -> Widths:
        return self.width, self.width

    def height(self, canvas: Canvas, width: float) -> float:
        return self.tall

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        canvas.include(canvas.record(lambda: self.paint(canvas, rect)))


class Line(Node):
    """Several nodes. Any that is None is left out."""

    def __init__(self, *children: Node | None, gap: float = GAP) -> None:
        self.children, self.gap = [child for child in children if child is not None], gap

    @property
    def gaps(self) -> float:
        return self.gap * max(len(self.children) - 1, 0)

    def _filled(self, needs: list[float], room: float) -> list[float]:
        """Those with a weight share what the others leave, but get no less than they need."""
        sizes = list(needs)
        growing = {index: child.weight for index, child in enumerate(self.children) if child.weight}
        is_short = sum(needs) > room + 0.01
        while growing:
            left = room - sum(size for index, size in enumerate(sizes) if index not in growing)
            unit = max(left, 0) / sum(growing.values())
            needy = [index for index, weight in growing.items() if needs[index] > unit * weight]
            if is_short or not needy:
                for index, weight in growing.items():
                    sizes[index] = unit * weight
                break
            for index in needy:
                del growing[index]
        return sizes


class Row(Line):
    def _needs(self, canvas: Canvas) -> list[Widths]:
        """Each row around this one asks again, so the answer is kept for the frame."""
        if self not in canvas.measured:
            canvas.measured[self] = [child.widths(canvas) for child in self.children]
        return canvas.measured[self]

    def widths(self, canvas: Canvas) -> Widths:
        each = self._needs(canvas)
        return sum(w[0] for w in each) + self.gaps, sum(w[1] for w in each) + self.gaps

    def height(self, canvas: Canvas, width: float) -> float:
        sizes = zip(self.children, self._sizes(canvas, width), strict=True)
        return max((child.height(canvas, size) for child, size in sizes), default=0)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        x = rect.x
        for child, size in zip(self.children, self._sizes(canvas, rect.w), strict=True):
            child.draw(canvas, FRect(x, rect.y, size, rect.h))
            x += size + self.gap

    def _sizes(self, canvas: Canvas, width: float) -> list[float]:
        """Short of room, each gives up the same share of what it can spare."""
        each, room = self._needs(canvas), width - self.gaps
        least, natural = sum(w[0] for w in each), sum(w[1] for w in each)
        if natural <= room:
            return self._filled([w[1] for w in each], room)
        if least >= room:
            return [w[0] * max(room, 0) / (least or 1) for w in each]
        share = (room - least) / (natural - least)
        return [low + (high - low) * share for low, high in each]


class Stack(Line):
    """One on top of another."""

    def widths(self, canvas: Canvas) -> Widths:
        each = [child.widths(canvas) for child in self.children] or [(0, 0)]
        return max(w[0] for w in each), max(w[1] for w in each)

    def height(self, canvas: Canvas, width: float) -> float:
        return max((child.height(canvas, width) for child in self.children), default=0)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        for child in self.children:
            child.draw(canvas, rect)


class Column(Stack):
    def height(self, canvas: Canvas, width: float) -> float:
        return sum(child.height(canvas, width) for child in self.children) + self.gaps

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        needs, y = [child.height(canvas, rect.w) for child in self.children], rect.y
        for child, size in zip(self.children, self._filled(needs, rect.h - self.gaps), strict=True):
            child.draw(canvas, FRect(rect.x, y, rect.w, size))
            y += size + self.gap


class FirstFit(Stack):
    """The first of several arrangements that needs to wrap nothing; or else the last."""

    def widths(self, canvas: Canvas) -> Widths:
        return self.children[-1].widths(canvas)[0], self.children[0].widths(canvas)[1]

    def height(self, canvas: Canvas, width: float) -> float:
        return self._chosen(canvas, width).height(canvas, width)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self._chosen(canvas, rect.w).draw(canvas, rect)

    def _chosen(self, canvas: Canvas, width: float) -> Node:
        fitting = (child for child in self.children if child.widths(canvas)[1] <= width + 0.01)
        return next(fitting, self.children[-1])


class TallestFit(Stack):
    """The first of several arrangements that has the height it needs; or else the last."""

    def height(self, canvas: Canvas, width: float) -> float:
        return self.children[-1].height(canvas, width)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        fitting = (each for each in self.children if each.height(canvas, rect.w) <= rect.h + 1)
        next(fitting, self.children[-1]).draw(canvas, rect)


def flow(children: Iterable[Node | None], gap: float = GAP) -> Node:
    """One row that they all fill; or two or three, if they do not fit in one."""
    cells = [child if child.weight else Grow(child) for child in children if child is not None]

    def in_rows(count: int) -> Node:
        across = ceil(len(cells) / count)
        rows = (Row(*cells[at : at + across], gap=gap) for at in range(0, len(cells), across))
        return Column(*map(Grow, rows), gap=min(gap, GAP))

    return FirstFit(*map(in_rows, (1, 2, 3))) if cells else Node()


def grid(children: Sequence[Node], across: int, gap: float = GAP, down: int = 0) -> Column:
    """Equal columns. With `down`, that many equal rows fill the height."""
    cells = [*children, *[Node()] * max(across * down - len(children), -len(children) % across)]
    starts = range(0, len(cells), across)
    rows = [Row(*map(Share, cells[at : at + across]), gap=gap) for at in starts]
    return Column(*(map(Grow, rows) if down else rows), gap=gap)


def halves(
    first: Node, second: Node, upright: bool, shares: Widths = (1, 1), gap: float = GAP
) -> Node:
    """Side by side, or one above the other."""
    return (Column if upright else Row)(Rest(first, shares[0]), Rest(second, shares[1]), gap=gap)
