"""What a visitor can choose from."""

from nnsim.dialogs.comfort import language_row
from nnsim.files.kiosk_config import KioskConfig
from nnsim.input.actions import Intent
from nnsim.messages import _, verbatim
from nnsim.scenes.arcade.games import GAMES
from nnsim.scenes.base import Scene
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.destinations import (
    ToDrawing,
    ToFence,
    ToFreePlay,
    ToLevelMap,
    ToPicturePlay,
    ToRace,
    ToStorm,
    ToTour,
)
from nnsim.ui.effects import Effect
from nnsim.ui.labels import Label
from nnsim.ui.layout import AtLeast, Column, FirstFit, Grow, Node, Pad, Rest, Row, grid
from nnsim.ui.styles import HEADING, POSTER, SIGN
from nnsim.ui.widgets import Button, tile

# By the name in the config: a title, a line, an icon and its colour.
ACTIVITIES = {
    "pictures": (
        _("Can it read your writing?"),
        _("Draw a digit, or teach it your own doodles"),
        "pencil",
        theme.ACCENT,
    ),
    "draw": (_("Paint a pattern"), _("Two colours. Watch it learn."), "diamond", theme.CLASSES[3]),
    "sandbox": (_("Sandbox"), _("Build a network and train it"), "sliders", theme.POSITIVE),
    "tour": (_("How does it learn?"), _("A one-minute tour"), "book", theme.CLASSES[1]),
    "challenges": (_("Challenges"), _("Short puzzles, with stars to win"), "flag", theme.FORWARD),
    "fence": (*GAMES["fence"][:2], "fence", theme.NEGATIVE),
    "storm": (*GAMES["storm"][:2], "bolt", theme.BACKWARD),
    "race": (*GAMES["race"][:2], "network", theme.CLASSES[0]),
}


class Tiles(Scene):
    name = "tiles"
    config: KioskConfig

    def offer(self, config: KioskConfig) -> Effect:
        self.config = config
        return None

    def layout(self, screen: Screen) -> Node:
        names = list(dict.fromkeys(self.config.options.tiles))
        destinations = {
            "pictures": ToPicturePlay(),
            "draw": ToDrawing(),
            "sandbox": ToFreePlay(),
            "tour": ToTour(),
            "challenges": ToLevelMap(self.config.pack),
            "fence": ToFence(),
            "storm": ToStorm(),
            "race": ToRace(),
        }
        tiles = []
        for name in names:
            title, text, picture, colour = ACTIVITIES[name]
            tiles.append(
                tile(name, title, text, picture, destinations[name], colour, name == names[0], SIGN)
            )
        across = 1 if screen.upright or len(names) <= 3 else 2
        heading = Label(_("What would you like to try?"), POSTER.strong, align="centre")
        display = Button(
            "comfort", verbatim("Aa"), Intent.COMFORT, style=HEADING, hint=_("Language and display")
        )
        afresh = Button(
            "new-visitor", _("New visitor"), Intent.NEW_VISITOR, icon="reset", style=HEADING
        )
        languages = Row(Grow(language_row(self.services.preferences)), AtLeast(display, 64))
        # Not at the foot, where a second tap on the screen before this one would land.
        choices = FirstFit(Row(Grow(languages), afresh, gap=24), Column(languages, afresh))
        # With one tile over, the first has a row to itself.
        first = Rest(tiles.pop(0)) if len(tiles) % across else None
        down = len(tiles) // across
        others = Rest(grid(tiles, across, 16, down), down + 0.1 * (down - 1))
        return Pad(Column(heading, choices, first, others, gap=12), 36, 16)
