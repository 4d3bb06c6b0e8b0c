"""Tells a person's input from a stuck key, a resting palm, a leaning stick or a twitching mouse."""

from math import dist

from nnsim.input.actions import Action, Pointer, Press, Scroll, Stick

JITTER = 0.03  # of the screen; a palm, or a mouse on a jostled table, moves less than this
STICK_NOISE = 0.35  # of a full push
STUCK_AFTER = 10  # seconds for which a key or stick stays as it is
SAME_LIMIT = 120  # seconds of nothing but one and the same press, as from a chattering switch
PAUSE = 20  # seconds; after one, even the same press is someone's


class Presence:
    def __init__(self) -> None:
        self._anchors: dict[str, tuple[tuple[float, float], float]] = {}  # where, and since when
        self._pressed = 0.0
        self._last: object = None
        self._touched = (0.0, 0.0)
        self._novel = self._latest = 0.0

    def is_real(self, action: Action, time: float) -> bool:
        match action:
            case Press(down=True, repeat=False):
                self._pressed = time
                return self._is_varied((action.device, action.intent, action.key), time)
            case Scroll(direction):
                return self._is_varied(direction, time)
            case Pointer(device, "down", place):
                self._anchors[device] = (place, time)
                self._touched = place if dist(place, self._touched) > JITTER else self._touched
                return self._is_varied(self._touched, time)
            case Pointer(device, "move", place):
                anchor = self._anchors.get(device)
                if anchor is None or time - anchor[1] > 1:  # a slow drift is no one
                    self._anchors[device] = (place, time)
                return self._has_moved(device, place, JITTER, time)
            case Pointer(device, "leave"):
                self._anchors.pop(device, None)
            case Stick(device, x, y):
                self._anchors.setdefault(device, ((0, 0), time))
                return self._has_moved(device, (x, y), STICK_NOISE, time)
        return False

    def is_stuck(self, action: Action, time: float) -> bool:
        """For an action that is not real."""
        if isinstance(action, Stick):
            return time - self._anchors[action.device][1] > STUCK_AFTER
        return isinstance(action, Press) and action.repeat and time - self._pressed > STUCK_AFTER

    def _has_moved(
        self, device: str, place: tuple[float, float], least: float, time: float
    ) -> bool:
        if has_moved := dist(self._anchors[device][0], place) > least:
            self._anchors[device] = (place, time)
        return has_moved

    def _is_varied(self, what: object, time: float) -> bool:
        if what != self._last or time - self._latest > PAUSE:
            self._novel = time
        self._last, self._latest = what, time
        return time - self._novel < SAME_LIMIT
