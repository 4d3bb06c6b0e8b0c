"""What a visitor can choose from."""

from math import ceil

from nnsim.files.kiosk_config import KioskConfig
from nnsim.messages import _
from nnsim.scenes.base import Scene
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.destinations import ToDrawing, ToFreePlay, ToLevelMap, ToRace, ToStorm, ToTour
from nnsim.ui.effects import Effect
from nnsim.ui.labels import Label
from nnsim.ui.layout import Column, Node, Pad, Rest, grid
from nnsim.ui.styles import POSTER, SIGN
from nnsim.ui.widgets import tile

# By the name in the config: a title, a line, an icon and its colour.
ACTIVITIES = {
    "draw": (
        _("Teach it your drawing"),
        _("Paint anything. Watch it learn."),
        "pencil",
        theme.ACCENT,
    ),
    "sandbox": (_("Sandbox"), _("Build a network and train it"), "sliders", theme.POSITIVE),
    "tour": (_("How does it learn?"), _("A one-minute tour"), "book", theme.CLASSES[1]),
    "challenges": (_("Challenges"), _("Short puzzles, with stars to win"), "flag", theme.FORWARD),
    "storm": (_("Point Storm"), _("Train fast as the points fall"), "bolt", theme.BACKWARD),
    "race": (_("Beat Backprop"), _("Your hands against the maths"), "network", theme.CLASSES[0]),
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
            "draw": ToDrawing(),
            "sandbox": ToFreePlay(),
            "tour": ToTour(),
            "challenges": ToLevelMap(self.config.pack),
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
        return Pad(
            Column(heading, Rest(grid(tiles, across, 20, ceil(len(names) / across))), gap=20),
            36,
            28,
        )
