"""Aims pointers, keys and sticks at the controls on screen."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pygame import FRect, Vector2

from nnsim.input.actions import DIRECTIONS, Intent, Pointer, Press, Scroll, Stick
from nnsim.ui.controls import Control, Drag, neighbour
from nnsim.ui.effects import Effect

CURSOR_SPEED = 520  # layout units a second, at a full push
NAVIGATION = {*DIRECTIONS, Intent.NEXT_FOCUS, Intent.PREVIOUS_FOCUS, Intent.CONFIRM, Intent.OTHER}


@dataclass
class Hand:
    """A mouse, a finger, or a cursor that a stick or the arrow keys move."""

    spot: Vector2
    is_cursor: bool = False
    holding: str | None = None
    start: Vector2 = field(default_factory=Vector2)
    secondary: bool = False
    gesture: int = 0
    push: Vector2 = field(default_factory=Vector2)
    pushed_for: float = 0
    inside: str | None = None  # the picture that the arrows are moving it in


class Interaction:
    def __init__(self) -> None:
        self.controls: dict[str, Control] = {}
        self.hands: dict[str, Hand] = {}
        self.held: set[tuple[str, Intent]] = set()
        self.keys_down: set[int] = set()  # that went down on this screen
        self.focus: str | None = None
        self.screen = FRect()
        self.gesture = 0  # of the latest action; all of one drag shares a number
        self.attention: object = ()  # differs when something else is pointed at or held
        self._pointed: dict[str, Vector2] = {}
        self._gestures = 0

    def control_at(self, spot: Vector2) -> Control | None:
        return next(
            (c for c in reversed(self.controls.values()) if c.rect.collidepoint(spot)), None
        )

    def look(self) -> None:
        """Finds what each hand is on, once for a whole frame."""
        self._pointed = {}
        for hand in self.hands.values():
            under = self.control_at(hand.spot)
            self._pointed[hand.holding or (under.name if under else "")] = hand.spot
        self.attention = (*self._pointed, *(hand.holding for hand in self.hands.values()))

    def pointing_at(self, name: str) -> Vector2 | None:
        return self._pointed.get(name)

    def is_held(self, name: str) -> bool:
        return any(hand.holding == name for hand in self.hands.values())

    def is_down(self, intent: Intent) -> bool:
        return any(held is intent for _, held in self.held)

    def start_afresh(self) -> None:
        """Lets go of everything, as when the screen changes or the window loses focus."""
        self.focus = None
        self.held.clear()
        self.keys_down.clear()
        self.hands = {
            device: Hand(hand.spot, hand.is_cursor, push=hand.push)
            for device, hand in self.hands.items()
            if not hand.inside and not device.startswith("finger")
        }

    def enter(self, device: str, picture: Control) -> None:
        self.focus = picture.name
        self.hands[device] = Hand(Vector2(picture.rect.center), True, inside=picture.name)

    def point(self, action: Pointer) -> Effect:
        if action.kind == "leave":
            hand = self.hands.get(action.device)
            if hand and (hand.is_cursor or not hand.holding):
                del self.hands[action.device]
            return None
        spot = Vector2(action.place[0] * self.screen.w, action.place[1] * self.screen.h)
        hand = self.hands.setdefault(action.device, Hand(spot))
        if action.kind == "down":
            hand.spot, self.focus = spot, None
            return self._grab(action.device, action.secondary)
        return self._move(action.device, spot, ended=action.kind == "up")

    def steer(self, action: Stick) -> None:
        hand = self.hands.setdefault(action.device, Hand(Vector2(self.screen.center), True))
        hand.push = Vector2(action.x, action.y)
        if hand.push:
            hand.inside = self.focus = None

    def scroll(self, action: Scroll) -> Effect:
        self._new_gesture()
        control = self.control_at(self.hands["mouse"].spot) if "mouse" in self.hands else None
        return control.adjust(action.direction) if control and control.adjust else None

    def glide(self, seconds: float) -> Iterator[Effect]:
        """Moves the cursors that are being pushed. They start slowly, for fine aim."""
        for device in list(self.hands):
            if (hand := self.hands.get(device)) is None:  # an earlier one's effect let go of it
                continue
            push = Vector2(hand.push)
            if hand.inside:
                for intent, direction in DIRECTIONS.items():
                    push += Vector2(direction) * ((device, intent) in self.held)
            hand.pushed_for = hand.pushed_for + seconds if push else 0
            if push:
                speed = CURSOR_SPEED * min(1, 0.25 + 2 * hand.pushed_for)
                picture = None if hand.holding else self.controls.get(hand.inside or "")
                limits = picture.rect if picture else self.screen
                spot = FRect(hand.spot + push * speed * seconds, (0.01, 0.01)).clamp(limits).topleft
                yield self._move(device, Vector2(spot))

    def press(self, action: Press) -> Effect:
        """Deals with moving about and pressing, and hands any other intent on as the effect."""
        device, intent = action.device, action.intent
        hand = self.hands.get(device)
        if hand and hand.inside and hand.inside not in self.controls:
            del self.hands[device]
            hand = None
        clicks = intent in (Intent.CONFIRM, Intent.OTHER)
        if not action.down:
            self.held.discard((device, intent))
            self.keys_down.discard(action.key)
            return self._move(device, hand.spot, ended=True) if hand and clicks else None
        self.held.add((device, intent))
        if not action.repeat:
            self.keys_down.add(action.key)
        self._new_gesture()
        if hand and clicks:
            return self._grab(device, intent is Intent.OTHER)
        if hand and hand.inside and intent in DIRECTIONS:
            return None
        if hand and (intent in NAVIGATION or (hand.inside and intent is Intent.BACK)):
            del self.hands[device]
            if intent is Intent.BACK:
                return None
        return self._navigate(device, intent) if intent in NAVIGATION else intent

    def _navigate(self, device: str, intent: Intent) -> Effect:
        order = [control for control in self.controls.values() if control.focusable]
        focused = next((control for control in order if control.name == self.focus), None)
        primary = next((control for control in order if control.primary), None)
        if not order or intent is Intent.OTHER:
            return None
        if intent is Intent.CONFIRM and (target := focused or primary):
            if target.is_picture:
                self.enter(device, target)
            return target.press
        if focused is None:
            self.focus = (primary or order[0]).name
        elif focused.adjust and intent in (Intent.LEFT, Intent.RIGHT):
            return focused.adjust(DIRECTIONS[intent][0])
        elif intent in DIRECTIONS:
            self.focus = neighbour(order, focused, DIRECTIONS[intent]).name
        else:
            turn = 1 if intent is Intent.NEXT_FOCUS else -1
            self.focus = order[(order.index(focused) + turn) % len(order)].name
        return None

    def _new_gesture(self) -> int:
        self._gestures += 1
        self.gesture = self._gestures
        return self.gesture

    def _grab(self, device: str, secondary: bool) -> Effect:
        hand = self.hands[device]
        control = self.control_at(hand.spot)
        if control is None:
            return None
        hand.holding, hand.start, hand.secondary = control.name, hand.spot, secondary
        hand.gesture = self._new_gesture()
        drag = Drag(device, hand.spot, hand.spot, hand.spot, True, False, secondary)
        return control.drag(drag) if control.drag else None

    def _move(self, device: str, spot: Vector2, ended: bool = False) -> Effect:
        hand = self.hands[device]
        control, previous = self.controls.get(hand.holding or ""), hand.spot
        hand.spot = spot
        if ended:
            hand.holding = None
        if control is None:
            return None
        self.gesture = hand.gesture
        if control.drag:
            return control.drag(
                Drag(device, spot, previous, hand.start, False, ended, hand.secondary)
            )
        return control.press if ended and control.rect.collidepoint(spot) else None
