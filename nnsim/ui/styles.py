"""The styles that text can have. Sizes are in layout units, and text never shrinks below them."""

from typing import NamedTuple

LINE_HEIGHT = 1.28


class Style(NamedTuple):
    size: float
    bold: bool = False

    @property
    def pitch(self) -> float:
        """From one line to the next."""
        return self.size * LINE_HEIGHT

    @property
    def strong(self) -> "Style":
        return Style(self.size, True)


CAPTION = Style(14)  # axis ticks, and the names of readouts
BODY = Style(16)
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
