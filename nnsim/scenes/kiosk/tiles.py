"""What a visitor can choose from."""

from math import ceil

from nnsim.files.kiosk_config import KioskConfig
from nnsim.scenes.base import Scene
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect, Go
from nnsim.ui.layout import cells, cut_top, inset
from nnsim.ui.widgets import tile

# By the name in the config: a title, a line, an icon, its colour, and the scene.
ACTIVITIES = {
    "draw": (
        "Teach it your drawing",
        "Paint anything. Watch it learn.",
        "pencil",
        theme.ACCENT,
        "draw",
    ),
    "sandbox": ("Sandbox", "Build a network and train it", "sliders", theme.POSITIVE, "sandbox"),
    "tour": ("How does it learn?", "A one-minute tour", "book", theme.CLASSES[1], "tour"),
    "challenges": (
        "Challenges",
        "Short puzzles, with stars to win",
        "flag",
        theme.FORWARD,
        "levels",
    ),
    "storm": ("Point Storm", "Train fast as the points fall", "bolt", theme.BACKWARD, "storm"),
    "race": ("Beat Backprop", "Your hands against the maths", "network", theme.CLASSES[0], "race"),
}


class Tiles(Scene):
    config: KioskConfig

    def enter(self, argument: KioskConfig | None) -> Effect:
        self.config = argument or self.config
        return None

    def draw(self, ui: Ui) -> None:
        room = inset(ui.screen, 36, 28)
        ui.text("What would you like to try?", cut_top(room, 70, 20), 52, align="centre", bold=True)
        names = list(dict.fromkeys(self.config.options.tiles))
        across = 1 if ui.upright or len(names) <= 3 else 2
        for place, name in zip(
            cells(room, across, ceil(len(names) / across), 20), names, strict=False
        ):
            title, text, icon, colour, scene = ACTIVITIES[name]
            effect = Go(scene, self.config.pack if scene == "levels" else None)
            tile(
                ui,
                place,
                title,
                text,
                icon,
                effect,
                colour=colour,
                primary=name == names[0],
                size=40,
            )
