"""After a win, things that the network has not seen go through it one by one, into bins."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from pygame import FRect, Vector2

from nnsim.core.network import Network
from nnsim.core.points import Points
from nnsim.core.propagation import Pass
from nnsim.core.slices import Slice
from nnsim.core.streams import Stream, random_stream
from nnsim.game.levels.level import Level
from nnsim.game.scores import Score
from nnsim.messages import Text, _
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.keys import name_in_room
from nnsim.ui.figures.sight import draw_pixels
from nnsim.ui.figures.things import draw_thing
from nnsim.ui.frame import Frame
from nnsim.ui.geometry import Spot, box, inset
from nnsim.ui.labels import Label, marker
from nnsim.ui.layout import AtLeast, Card, Column, Node, Picture, Rest, Row, Share
from nnsim.ui.numbers import measured
from nnsim.ui.panel import panel
from nnsim.ui.styles import HEADING
from nnsim.ui.widgets import Button

COUNT = 20
SECONDS = (1.3, 1.0, 0.7, 0.5, *[0.35] * COUNT)  # that each takes: the first ones can be followed
CLOSE = 0.3  # the least that counts as a miss of a number, in the network's units
ERRORS = {"max_test_error", "max_train_error"}
BIN_SHARE, BIN_TOP, LARGEST = 0.36, 26, 44


@dataclass(frozen=True, eq=False)
class Sorting:
    """Where the network puts each thing."""

    level: Level
    points: Points
    slice: Slice
    are_new: bool
    names: tuple[Text, ...]  # of the bins
    bins: tuple[int, ...]
    rights: tuple[bool, ...]

    @classmethod
    def of(cls, level: Level, own: Points, network: Network, slice: Slice) -> "Sorting":
        data, unseen = level.data, level.unseen or level.data.test
        points = unseen or own
        points = points[random_stream(Stream.EFFECTS).permutation(len(points))[:COUNT]]
        judged = Pass(network, points)
        with np.errstate(all="ignore"):
            judged.forward()
        bins = np.nan_to_num(judged.answers())
        names = tuple(map(data.class_name, range(len(data.class_names))))
        rights = bins == points.labels
        if data.target:
            # Twice the average miss that the level allows; or else twice its usual one.
            allowed = [goal[key] / data.unit for goal in level.goals for key in ERRORS & {*goal}]
            usual = min(allowed, default=0) or Score.of(Pass(network, own)).error or 0
            near = max(float(f"{2 * usual:.1g}"), CLOSE)
            bins = np.digitize(points.labels - bins, (-near, near))
            close = _("within {miss}", miss=measured(near * data.unit))
            names, rights = (_("too high"), close, _("too low")), bins == 1
        parts = (names, tuple(bins.tolist()), tuple(rights.tolist()))
        return cls(level, points, slice, len(unseen) > 0, *parts)

    def bin_rect(self, room: FRect, index: int) -> FRect:
        width, pitch = room.w * BIN_SHARE, (room.h + 4) / len(self.names)
        return FRect(room.right - width, room.y + index * pitch, width, pitch - 4)

    def cell(self, room: FRect, index: int) -> FRect:
        """Where a thing lies in its bin."""
        area = inset(self.bin_rect(room, self.bins[index]), 4)
        area = FRect(area.x, area.y + BIN_TOP - 4, area.w, max(area.h - BIN_TOP + 4, 8))
        most = max(map(self.bins.count, self.bins))
        side = max(min(area.h / n, area.w / ceil(most / n), LARGEST) for n in range(1, 6))
        down, across = divmod(self.bins[:index].count(self.bins[index]), int(area.w / side + 0.01))
        return FRect(area.x + across * side, area.y + down * side, side, side)

    def draw_one(self, canvas: Canvas, index: int, centre: Spot, size: float) -> None:
        data, inputs, label = self.level.data, self.points.xy[index], self.points.labels[index]
        badge = Vector2(centre) + Vector2(size * 0.3)
        if data.is_of_pictures:
            draw_pixels(canvas, box(centre, size - 4), inputs, smooth=True)
        elif self.level.story:
            shown = inputs[self.slice.across], inputs[self.slice.upward]
            draw_thing(canvas, centre, size, self.level.story, shown)
        else:
            badge, size = Vector2(centre), size * 1.4
        if data.target:
            canvas.circle(badge, size * 0.18, theme.number_colour(label / 3))
        elif not data.is_of_pictures:
            canvas.marker(int(label), badge, size * 0.42)


@panel
def _bins(sorting: Sorting, landed: int) -> Node:
    def draw(canvas: Canvas, room: FRect) -> None:
        for index, name in enumerate(sorting.names):
            rect, sign = (
                sorting.bin_rect(room, index),
                None if sorting.level.data.target else marker,
            )
            canvas.rect(rect, theme.WELL, 8)
            heading = Row(sign and sign(index, 16), Share(name_in_room(str(name))), gap=6)
            heading.draw(canvas, FRect(rect.x + 8, rect.y + 2, rect.w - 12, min(24, rect.h - 2)))
        for index in range(landed):
            cell = sorting.cell(room, index)
            sorting.draw_one(canvas, index, cell.center, cell.w)
            if not sorting.rights[index]:
                canvas.circle(cell.center, cell.w * 0.55, theme.WRONG, 2)

    return Picture(draw)


@panel
def _heading(sorting: Sorting, landed: int, skip: Effect, close: Effect) -> Node:
    text = _("Its own examples: {right} of {count} right")
    if sorting.are_new:
        text = _("Examples that it has never seen: {right} of {count} right")
    if not landed:
        text = _("Examples that it has never seen") if sorting.are_new else _("Its own examples")
    score = Label(text.of(right=sum(sorting.rights[:landed]), count=landed), HEADING)
    button = Button("skip", _("Skip"), skip) if skip else Button("close", _("Close"), close)
    return Row(Share(score), AtLeast(button, 70))


class Proof:
    def __init__(self, sorting: Sorting) -> None:
        self.sorting, self._landed, self._share = sorting, 0, 0.0
        self._is_moving = self.is_open = True

    @property
    def is_done(self) -> bool:
        return self._landed == len(self.sorting.points)

    @property
    def spot(self) -> tuple[float, ...] | None:
        """The inputs of the thing that is in the network now."""
        return None if self.is_done else tuple(self.sorting.points.xy[self._landed].tolist())

    def skip(self) -> None:
        self._landed = len(self.sorting.points)

    def _close(self) -> None:
        self.is_open = False

    def update(self, frame: Frame) -> None:
        if self.is_done:
            return
        frame.animating, self._is_moving = True, not frame.reduced_motion
        self._share += frame.elapsed / SECONDS[self._landed]
        if self._share >= 1:
            is_right = self.sorting.rights[self._landed]
            frame.sound.play("catch" if is_right else "miss", self._landed // 4 * is_right)
            self._landed, self._share = self._landed + 1, 0

    def layout(self, network: Node) -> Node:
        sorting, landed, share = self.sorting, self._landed, self._share * self._is_moving
        bins = _bins(sorting, landed)

        def draw(canvas: Canvas, room: FRect) -> None:
            inside = FRect(room.x + 8, room.y + 14, room.w * (1 - BIN_SHARE) - 40, room.h - 20)
            network.draw(canvas, inside)
            bins.draw(canvas, room)
            if not self.is_done:
                # It goes along the foot of the network, where it hides no number.
                foot = inside.bottom - 22
                landing = sorting.cell(room, landed).center
                way = np.array([(inside.x + 24, foot), (inside.right, foot), landing])
                x, y = (float(np.interp(share, (0.15, 0.7, 1), part)) for part in way.T)
                canvas.glow((x, y), 44, theme.FORWARD, 0.4)
                sorting.draw_one(canvas, landed, (x, y), 52)

        heading = _heading(
            sorting, landed, None if self.is_done else Call(self.skip), Call(self._close)
        )
        return Card(Column(heading, Rest(Picture(draw)), gap=2), 12, 8)
