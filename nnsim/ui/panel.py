"""A panel is a function of its props. While they stay equal, it is not built or drawn again."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec

from pygame import FRect

from nnsim.messages import Language
from nnsim.ui.canvas import Canvas, Drawing, Screen
from nnsim.ui.layout import Node, Widths, Wrapper
from nnsim.ui.styles import Display

P = ParamSpec("P")


@dataclass
class Kept:
    node: Node
    is_used: bool = True  # in this frame
    widths: Widths | None = None
    heights: dict[float, float] = field(default_factory=dict)
    drawn: tuple[FRect, Drawing] | None = None


class Memo:
    """The panels of this frame and the last. Forgetting them changes only the speed."""

    def __init__(self) -> None:
        self.panels: dict[Hashable, Kept] = {}
        self._made_for: object = None

    def next_frame(self, screen: Screen) -> None:
        made_for = (
            screen,
            Language.catalogue,
            Display.text_size,
            Display.is_light,
            Display.offers_globe,
        )
        if made_for != self._made_for:
            self.panels, self._made_for = {}, made_for
        for key, kept in list(self.panels.items()):
            if not kept.is_used:
                del self.panels[key]
            kept.is_used = False


MEMO = Memo()


class Panel(Node):
    def __init__(self, build: Callable[..., Node], props: tuple[Any, ...]) -> None:
        key = (build, props)
        if (kept := MEMO.panels.get(key)) is None:
            kept = MEMO.panels[key] = Kept(build(*props))
        self._kept, kept.is_used = kept, True

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Panel) and self._kept is other._kept

    def __hash__(self) -> int:
        """So a panel can be another's prop."""
        return id(self._kept)

    def widths(self, canvas: Canvas) -> Widths:
        if self._kept.widths is None:
            self._kept.widths = self._kept.node.widths(canvas)
        return self._kept.widths

    def height(self, canvas: Canvas, width: float) -> float:
        heights = self._kept.heights
        if width not in heights:
            heights[width] = self._kept.node.height(canvas, width)
        return heights[width]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        kept = self._kept
        if not (kept.drawn and kept.drawn[0] == rect and _looks_the_same(kept.drawn[1], canvas)):
            kept.drawn = rect.copy(), canvas.record(lambda: kept.node.draw(canvas, rect))
        canvas.include(kept.drawn[1])


@dataclass(frozen=True)
class Slot(Node):
    """A place in a panel for something that changes too often to be one of its props."""

    name: str

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        canvas.drawing.slots.append((self.name, rect))


@dataclass
class Filled(Wrapper):
    contents: Mapping[str, Node]  # by the slots' names

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.child.draw(canvas, rect)
        slots, canvas.drawing.slots = canvas.drawing.slots, []
        for name, place in slots:
            self.contents[name].draw(canvas, place)


def _looks_the_same(drawing: Drawing, canvas: Canvas) -> bool:
    now, looks = canvas.looks.get, drawing.looks.items()
    return not [key for key, (resting, used) in looks if now(key, resting) != used]


def panel(build: Callable[P, Node]) -> Callable[P, Node]:
    """For a function that reads nothing but its arguments, which are immutable and positional."""

    @wraps(build)
    def kept(*props: P.args, **named: P.kwargs) -> Node:
        assert not named
        return Panel(build, props)

    return kept
