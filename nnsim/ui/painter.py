"""Brings a surface from one frame to the next, painting only where they differ."""

from pygame import Rect, Surface

from nnsim.ui.light_theme import lighten
from nnsim.ui.marks import Group, Mark, changed_areas

SLACK = 6000  # pixels; painting so many more costs less than painting one more area
MOST_AREAS = 60


class Painter:
    def __init__(self) -> None:
        self._shown: Group | None = None
        self._size = (0, 0)
        self._dark: Surface | None = None  # what is painted on, while the theme is light

    def forget(self) -> None:
        """For when the surface no longer holds the last frame."""
        self._shown = None

    def paint(self, surface: Surface, frame: Group, is_light: bool = False) -> list[Rect]:
        """Returns the areas that were painted."""
        if (self._dark and self._dark.size) != (surface.size if is_light else None):
            self._dark, self._shown = Surface(surface.size, 0, 32) if is_light else None, None
        areas = self._paint(self._dark or surface, frame)
        if self._dark:
            for area in areas:
                lighten(self._dark, surface, area)
        return areas

    def _paint(self, surface: Surface, frame: Group) -> list[Rect]:
        screen, changed = surface.get_rect(), list[Rect]()
        if self._shown is None or self._size != surface.size:
            changed.append(screen)
        else:
            changed_areas(self._shown, frame, changed)
        self._shown, self._size = None, surface.size  # until it is all there
        painted: list[Rect] = []
        for wanted in _merged([area for area in map(screen.clip, changed) if area]):
            if not any(area.contains(wanted) for area in painted):
                area, marks = _needed(frame, wanted, screen)
                surface.set_clip(area)
                for mark in marks:
                    mark.paint(surface, mark.area, *mark.details)
                painted.append(area)
        surface.set_clip(None)
        self._shown = frame
        return painted


def _merged(areas: list[Rect]) -> list[Rect]:
    """The largest first."""
    merged: list[Rect] = []
    for area in sorted(areas, key=lambda area: -area.w * area.h):
        allowed = area.w * area.h + SLACK
        for other in merged:
            both = other.union(area)
            is_cheaper = both.w * both.h - other.w * other.h <= allowed
            if is_cheaper or len(merged) >= MOST_AREAS:
                other.update(both)
                break
        else:
            merged.append(area)
    return merged


def _needed(frame: Group, area: Rect, screen: Rect) -> tuple[Rect, list[Mark]]:
    """The marks that show in an area, which grows to hold any that must be painted whole."""
    while True:
        marks: list[Mark] = []
        frame.gather(area, marks)
        grown = area.unionall([mark.area for mark in marks if mark.is_whole]).clip(screen)
        if grown == area:
            return area, marks[::-1]
        area = grown
