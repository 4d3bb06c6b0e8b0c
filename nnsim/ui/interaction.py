"""Aims pointers, keys and sticks at the controls on screen."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pygame import FRect, Vector2

from nnsim.input.actions import DIRECTIONS, Intent, Pointer, Press, Scroll, Stick
from nnsim.ui.controls import Control, Drag, Grip, neighbour
from nnsim.ui.effects import Effect

CURSOR_SPEED = 520  # layout units a second, at a full push
NAVIGATION = {*DIRECTIONS, Intent.NEXT_FOCUS, Intent.PREVIOUS_FOCUS, Intent.CONFIRM, Intent.OTHER}


@dataclass
class PointerState:
    """A mouse, a finger, or a cursor that a stick or the arrow keys move."""

    spot: Vector2
    is_cursor: bool = False
    holding: str | None = None
    start: Vector2 = field(default_factory=Vector2)
    secondary: bool = False
    gesture: int = 0
    grip: Grip = field(default_factory=Grip)
    push: Vector2 = field(default_factory=Vector2)
    pushed_for: float = 0
    inside: str | None = None  # the picture that the arrows are moving it in


class Interaction:
    def __init__(self) -> None:
        self.controls: dict[str, Control] = {}
        self.pointers: dict[str, PointerState] = {}
        self.held: set[tuple[str, Intent]] = set()
        self.keys_down: set[int] = set()  # that went down on this screen
        self.focus: str | None = None
        self.screen = FRect()
        self.gesture = 0  # of the latest action; all of one drag shares a number
        self.pointed: dict[str, Vector2] = {}
        self.is_steering = False  # arrows and sticks steer a game, and move no focus or cursor
        self._gestures = 0

    def control_at(self, spot: Vector2) -> Control | None:
        under = [c for c in reversed(self.controls.values()) if c.rect.collidepoint(spot)]
        if under and under[0].is_knob:
            knobs = (each for each in under if each.is_knob)
            return min(knobs, key=lambda knob: Vector2(knob.rect.center).distance_to(spot))
        return under[0] if under else None

    def look(self) -> None:
        """Finds what each pointer is on, once for a whole frame."""
        self.pointed = {}
        for pointer in self.pointers.values():
            under = self.control_at(pointer.spot)
            if id := pointer.holding or (under and under.id):
                self.pointed[id] = pointer.spot

    def pointing_at(self, id: str) -> tuple[Vector2, FRect] | None:
        """The spot at which a control is being pointed at, and where the control is."""
        is_there = id in self.pointed and id in self.controls
        return (self.pointed[id], self.controls[id].rect) if is_there else None

    def pointed_things(self) -> list[object]:
        """What the controls that are being pointed at stand for."""
        controls = filter(None, map(self.controls.get, self.pointed))
        return [control.about for control in controls if control.about is not None]

    @property
    def is_dragging(self) -> bool:
        return any(pointer.holding for pointer in self.pointers.values())

    def is_held(self, id: str) -> bool:
        return any(pointer.holding == id for pointer in self.pointers.values())

    def is_down(self, intent: Intent) -> bool:
        return any(held is intent for _, held in self.held)

    def pushed(self) -> Vector2:
        """By all the sticks and arrows together, at most 1 long. y is down."""
        arrows = (Vector2(way) for intent, way in DIRECTIONS.items() if self.is_down(intent))
        push = sum([*arrows, *(each.push for each in self.pointers.values())], Vector2())
        return push / max(push.length(), 1)

    def start_afresh(self) -> None:
        """Lets go of everything, as when the screen changes or the window loses focus."""
        self.focus = None
        self.held.clear()
        self.keys_down.clear()
        self.pointers = {
            device: PointerState(pointer.spot, pointer.is_cursor, push=pointer.push)
            for device, pointer in self.pointers.items()
            if not pointer.inside and not device.startswith("finger")
        }

    def enter(self, device: str, picture: Control) -> None:
        self.focus = picture.id
        self.pointers[device] = PointerState(Vector2(picture.rect.center), True, inside=picture.id)

    def point(self, action: Pointer) -> Effect:
        if action.kind == "leave":
            pointer = self.pointers.get(action.device)
            # A mouse that leaves the window in mid-drag comes back.
            if pointer and not (action.device == "mouse" and pointer.holding):
                del self.pointers[action.device]
            return None
        spot = Vector2(action.place[0] * self.screen.w, action.place[1] * self.screen.h)
        pointer = self.pointers.setdefault(action.device, PointerState(spot))
        if action.kind == "down":
            pointer.spot, self.focus = spot, None
            return self._grab(action.device, action.secondary)
        return self._move(action.device, spot, ended=action.kind == "up")

    def steer(self, action: Stick) -> Effect:
        """In a game, a stick's first push counts as an arrow."""
        pointer = self.pointers.setdefault(
            action.device, PointerState(Vector2(self.screen.center), True)
        )
        was_pushed, pointer.push = bool(pointer.push), Vector2(action.x, action.y)
        if self.is_steering and not pointer.push:
            del self.pointers[action.device]
        elif self.is_steering and not was_pushed:
            return max(DIRECTIONS, key=lambda intent: pointer.push.dot(DIRECTIONS[intent]))
        if pointer.push:
            pointer.inside = self.focus = None
        return None

    def scroll(self, action: Scroll) -> Effect:
        self._new_gesture()
        control = self.control_at(self.pointers["mouse"].spot) if "mouse" in self.pointers else None
        return control.adjust(action.direction) if control and control.adjust else None

    def glide(self, seconds: float) -> Iterator[Effect]:
        """Moves the cursors that are being pushed. They start slowly, for fine aim."""
        for device in [] if self.is_steering else list(self.pointers):
            if (
                pointer := self.pointers.get(device)
            ) is None:  # an earlier one's effect let go of it
                continue
            push = Vector2(pointer.push)
            if pointer.inside:
                for intent, direction in DIRECTIONS.items():
                    push += Vector2(direction) * ((device, intent) in self.held)
            pointer.pushed_for = pointer.pushed_for + seconds if push else 0
            if push:
                speed = CURSOR_SPEED * min(1, 0.25 + 2 * pointer.pushed_for)
                picture = None if pointer.holding else self.controls.get(pointer.inside or "")
                limits = picture.rect if picture else self.screen
                spot = (
                    FRect(pointer.spot + push * speed * seconds, (0.01, 0.01)).clamp(limits).topleft
                )
                yield self._move(device, Vector2(spot))

    def press(self, action: Press) -> Effect:
        """Deals with moving about and pressing, and hands any other intent on as the effect."""
        device, intent = action.device, action.intent
        pointer = self.pointers.get(device)
        if pointer and pointer.inside and pointer.inside not in self.controls:
            del self.pointers[device]
            pointer = None
        clicks = intent in (Intent.CONFIRM, Intent.OTHER)
        if not action.down:
            self.held.discard((device, intent))
            self.keys_down.discard(action.key)
            return self._move(device, pointer.spot, ended=True) if pointer and clicks else None
        self.held.add((device, intent))
        if not action.repeat:
            self.keys_down.add(action.key)
        self._new_gesture()
        if self.is_steering:
            return intent
        if pointer and clicks:
            return self._grab(device, intent is Intent.OTHER)
        if pointer and pointer.inside and intent in DIRECTIONS:
            return None
        if pointer and (intent in NAVIGATION or (pointer.inside and intent is Intent.BACK)):
            del self.pointers[device]
            if intent is Intent.BACK:
                return None
        if intent in NAVIGATION:
            return self._navigate(device, intent)
        return next((c.press for c in self.controls.values() if c.shortcut is intent), intent)

    def _navigate(self, device: str, intent: Intent) -> Effect:
        order = [control for control in self.controls.values() if control.focusable]
        focused = next((control for control in order if control.id == self.focus), None)
        primary = next((control for control in order if control.primary), None)
        if not order or intent is Intent.OTHER:
            return None
        if intent is Intent.CONFIRM and (target := focused or primary):
            if target.is_picture:
                self.enter(device, target)
            return target.press
        if focused is None:
            self.focus = (primary or order[0]).id
        elif focused.adjust and intent in (Intent.LEFT, Intent.RIGHT):
            return focused.adjust(DIRECTIONS[intent][0])
        elif intent in DIRECTIONS:
            self.focus = neighbour(order, focused, DIRECTIONS[intent]).id
        else:
            turn = 1 if intent is Intent.NEXT_FOCUS else -1
            self.focus = order[(order.index(focused) + turn) % len(order)].id
        return None

    def _new_gesture(self) -> int:
        self._gestures += 1
        self.gesture = self._gestures
        return self.gesture

    def _grab(self, device: str, secondary: bool) -> Effect:
        pointer = self.pointers[device]
        control = self.control_at(pointer.spot)
        if control is None:
            return None
        pointer.holding, pointer.start, pointer.secondary = control.id, pointer.spot, secondary
        pointer.gesture, pointer.grip = self._new_gesture(), Grip()
        drag = Drag(
            control.rect,
            pointer.grip,
            pointer.spot,
            pointer.spot,
            pointer.spot,
            True,
            False,
            secondary,
        )
        return control.drag(drag) if control.drag else None

    def _move(self, device: str, spot: Vector2, ended: bool = False) -> Effect:
        pointer = self.pointers[device]
        control, previous = self.controls.get(pointer.holding or ""), pointer.spot
        pointer.spot = spot
        if ended:
            pointer.holding = None
        if control is None:
            return None
        self.gesture = pointer.gesture
        if control.drag:
            return control.drag(
                Drag(
                    control.rect,
                    pointer.grip,
                    spot,
                    previous,
                    pointer.start,
                    False,
                    ended,
                    pointer.secondary,
                )
            )
        return control.press if ended and control.rect.collidepoint(spot) else None
