"""What a frame is made of. Marks are values, so two frames can be compared before any painting."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pygame import Rect, Surface

Area = tuple[int, int, int, int]  # in pixels
Pixel = tuple[int, int]
Placed = tuple[Surface, Pixel]  # a sprite, and its top left corner


class Mark(NamedTuple):
    """`paint(surface, area, *details)` puts it on the screen."""

    area: Area
    paint: Callable[..., object]
    details: tuple[Any, ...]
    solid: Area | None = None  # where it hides all that lies under it
    is_whole: bool = False  # it cannot be painted in part


class Group:
    """Marks and groups, in the order of painting. It is never changed once it is made."""

    __slots__ = ("area", "areas", "items")

    def __init__(self, items: "list[Mark | Group]") -> None:
        self.items = items
        self.areas = [Rect(item.area) for item in items]
        self.area: Rect = self.areas[0].unionall(self.areas) if items else Rect()

    def gather(self, area: Rect, found: list[Mark]) -> bool:
        """Adds the marks that show in an area, from the top down. Says whether they fill it."""
        for index in reversed(area.collidelistall(self.areas)):
            item = self.items[index]
            if isinstance(item, Group):
                if item.gather(area, found):
                    return True
            else:
                found.append(item)
                if item.solid and Rect(item.solid).contains(area):
                    return True
        return False


def changed_areas(old: Mark | Group, new: Mark | Group, found: list[Rect]) -> None:
    if not (isinstance(old, Group) and isinstance(new, Group)):
        if old != new:
            found += [Rect(old.area), Rect(new.area)]
        return
    before, after = old.items, new.items
    # Items are paired from the front for as long as they begin alike, and the rest from the back.
    shorter = start = min(len(before), len(after))
    if len(before) != len(after):
        start = next((i for i in range(shorter) if not _is_alike(before[i], after[i])), shorter)
        tail = shorter - start
        found += old.areas[start : len(before) - tail] + new.areas[start : len(after) - tail]
    for index in (*range(start), *range(start - shorter, 0)):
        if before[index] is not after[index]:
            changed_areas(before[index], after[index], found)


def _is_alike(old: Mark | Group, new: Mark | Group) -> bool:
    return old.area[:2] == new.area[:2]


def fill(surface: Surface, area: Area, colour: tuple[int, int, int], flags: int = 0) -> None:
    # pygame moves a rectangle that starts off the surface, instead of cutting it.
    surface.fill(colour, surface.get_clip().clip(area), flags)


def blit(surface: Surface, area: Area, sprite: Surface, flags: int = 0) -> None:
    surface.blit(sprite, area[:2], None, flags)


def blits_within(surface: Surface, area: Area, sprites: list[Placed]) -> None:
    clip = surface.get_clip()
    surface.set_clip(clip.clip(area))
    surface.fblits(sprites)
    surface.set_clip(clip)
