"""The styles that text can have. Sizes are in layout units, and text never shrinks below them."""

from typing import NamedTuple

LINE_HEIGHT = 1.28
SMALLEST, LARGE_ENOUGH = 16, 48
TEXT_SIZES = (100, 125, 150)  # per cent


class Display:
    """How everything is shown now. The app sets these from the preferences."""

    text_size = 100
    is_light = False
    offers_globe = False  # on every screen: the button for these, and for the language


def roomier(length: float, share: float = 1) -> float:
    """A length that holds text grows with it; or by a share of that, if it holds other things."""
    return length * (1 + share * (Display.text_size / 100 - 1))


class Style(NamedTuple):
    usual_size: float
    bold: bool = False

    @property
    def size(self) -> float:
        """Body text grows by the whole setting, and text that is large already by less."""
        if Display.text_size == 100 or self.usual_size >= LARGE_ENOUGH:
            return self.usual_size
        share = (LARGE_ENOUGH - self.usual_size) / (LARGE_ENOUGH - SMALLEST)
        return round(self.usual_size + SMALLEST * (Display.text_size / 100 - 1) * share)

    def scaled(self, share: float) -> "Style":
        return Style(max(round(self.usual_size * share), SMALLEST))

    @property
    def pitch(self) -> float:
        """From one line to the next."""
        return self.size * LINE_HEIGHT

    @property
    def strong(self) -> "Style":
        return Style(self.usual_size, True)


BODY = Style(SMALLEST)
LEAD = Style(18)
STORY = Style(20)
PROSE = Style(22)
READING = Style(25)  # lessons and instructions, which a class reads from a projector
SPACIOUS = Style(28)

BUTTON = BODY.strong
HEADING = STORY.strong
SECTION = PROSE.strong
TITLE = Style(24, True)
DIALOG_TITLE = SPACIOUS.strong
BANNER = Style(32, True)
SIGN = Style(40, True)  # this and the larger ones are read from across a hall
POSTER = Style(50)
LOGO = Style(84, True)
