"""Moving Fence's fences: by any number of pointers, or by keys and sticks."""

from dataclasses import dataclass

from pygame import FRect, Vector2

from nnsim.game.arcade.fences import Fence, handles_of
from nnsim.game.arcade.meadow import Meadow
from nnsim.scenes.arcade.steering import Steering
from nnsim.ui.controls import Drag
from nnsim.ui.figures.plane import Plane
from nnsim.ui.interaction import Interaction

POST_REACH = 0.3  # on the meadow


@dataclass(frozen=True)
class Hold:
    index: int
    handle: int | None  # with None, the whole fence


def _on_meadow(rect: FRect, spot: Vector2) -> complex:
    return complex(*Plane(rect).to_plane(spot))


class Hands:
    def __init__(self, meadow: Meadow) -> None:
        self._meadow = meadow
        self.chosen = 0  # the fence that keys and sticks move
        self.uses_keys = self.has_turned = False
        self._steering = Steering()

    def nearest(self, rect: FRect, spot: Vector2) -> Hold:
        """A post if one is close, or else whichever fence is least far: no press is wasted."""
        fences, here = self._meadow.fences, _on_meadow(rect, spot)
        far, index, handle = min(
            (abs(post - here), index, handle)
            for index, posts in enumerate(handles_of(fences))
            for handle, post in enumerate(posts)
        )
        if far < POST_REACH:
            return Hold(index, handle)
        return Hold(min(range(len(fences)), key=lambda i: fences[i].distance_to(here)), None)

    def drag(self, drag: Drag) -> None:
        meadow = self._meadow
        if drag.began:
            drag.grip.held = first = self.nearest(drag.rect, drag.spot)
            self.chosen, self.uses_keys = first.index, False
            self._seat(first.index)
        if (hold := drag.grip.of(Hold)) and drag.spot != drag.previous:
            here, before = (_on_meadow(drag.rect, spot) for spot in (drag.spot, drag.previous))
            fence = meadow.fences[hold.index]
            if hold.handle is None:
                self._place(hold.index, fence.moved(here - before))
            else:
                self._place(hold.index, fence.pulled(hold.handle, here))
                self.has_turned = True

    def _place(self, index: int, fence: Fence) -> None:
        self._meadow.place(index, fence.out_of_the_corner())

    def _seat(self, index: int) -> None:
        """Its posts may have slid along it, to keep clear of others. It swings about those."""
        fence = self._meadow.fences[index]
        if not fence.is_ring:
            seated = fence.between(*handles_of(self._meadow.fences)[index])
            if (seated.arm / fence.arm).real > 0:  # posts that swapped ends would flip it
                self._meadow.place(index, seated)

    def choose(self, way: int) -> None:
        self.chosen, self.uses_keys = (self.chosen + way) % len(self._meadow.fences), True

    def steer(self, input: Interaction) -> None:
        if move := self._steering.tick(input):
            slide, turn = move
            self.uses_keys, self.has_turned = True, self.has_turned or bool(turn)
            self._place(self.chosen, self._meadow.fences[self.chosen].moved(slide).turned(turn))

    def held(self, input: Interaction) -> set[int]:
        holds = (each.grip.of(Hold) for each in input.pointers.values() if each.holding)
        return {hold.index for hold in holds if hold} | (
            {self.chosen} if self._steering.pushed_for else set()
        )
