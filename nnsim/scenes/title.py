"""The title screen, with a network learning behind the menu."""

from pygame import FRect

from nnsim.input.actions import Intent
from nnsim.scenes.base import Scene, Shell
from nnsim.scenes.showreel import Showreel
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect, Go
from nnsim.ui.layout import box, columns, cut_bottom, cut_left, cut_top, inset, rows, square_in
from nnsim.ui.numbers import percent
from nnsim.ui.stills import Still
from nnsim.ui.widgets import button, tile

MENU = (
    ("Sandbox", "Watch a network learn, and steer it", "play", Go("sandbox"), theme.ACCENT),
    ("Learn", "Eight lessons that you can touch", "book", Go("learn"), theme.POSITIVE),
    ("Challenges", "Twenty levels, sixty stars", "flag", Go("levels"), theme.FORWARD),
    ("Point Storm", "Train fast as the points fall", "bolt", Go("storm"), theme.BACKWARD),
    ("Beat Backprop", "Your hands against the maths", "network", Go("race"), theme.CLASSES[0]),
)


class Title(Scene):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.showreel = Showreel(largest_box=36)
        self._menu = Still()

    @property
    def is_moving(self) -> bool:
        return True

    def tick(self) -> Effect:
        self.showreel.tick()
        return None

    def on_intent(self, intent: Intent) -> Effect:
        return Go("sandbox") if intent is Intent.START else None

    def draw(self, ui: Ui) -> None:
        room = inset(ui.screen, 32, 24)
        menu = cut_bottom(room, 672, 24) if ui.upright else cut_left(room, 350, 30)
        self._menu.draw(ui, inset(menu, -24), None, lambda: self._draw_menu(ui, menu))
        network, field = columns(room, (9, 12), 16)
        field = square_in(inset(field, 0, 30))
        self.showreel.draw(ui, field, box(network.center, network.w, min(network.h, field.h * 1.1)))
        experiment = self.showreel.experiment
        caption = (
            f"Step {experiment.step:,}: "
            f"{percent(experiment.scores()[1].accuracy, 0)} right on new points"
        )
        ui.text(caption, box((field.centerx, field.bottom + 24), field.w, 0), 18, theme.DIM)

    def _draw_menu(self, ui: Ui, menu: FRect) -> None:
        menu = box(menu.center, menu.w, 672)
        name = cut_top(menu, 84, 0)
        ui.glow((name.x + 130, name.centery), 90, theme.CLASS_SHADES[1], 0.6)
        cut_left(name, ui.text("NN", name, 84, theme.CLASSES[0], bold=True).w, 0)
        ui.text("Sim", name, 84, theme.CLASSES[1], bold=True)
        ui.text("A real neural network, learning live", cut_top(menu, 34, 16), 22, theme.DIM)
        open_file, help_, sound, leave = columns(cut_bottom(menu, theme.TARGET, 12), (3, 3, 2, 3))
        for place, (title, text, icon, effect, colour) in zip(
            rows(menu, len(MENU)), MENU, strict=True
        ):
            tile(ui, place, title, text, icon, effect, colour=colour, primary=title == "Sandbox")
        button(
            ui,
            open_file,
            "Open",
            Intent.OPEN,
            icon="folder",
            hint="Your own table, a saved run or a level",
        )
        button(ui, help_, "Help", Intent.HELP, icon="help")
        speaker = "muted" if self.shell.preferences.muted else "sound"
        button(ui, sound, "", Intent.MUTE, icon=speaker, name="Mute", hint="Sound on or off (M)")
        button(ui, leave, "Quit", Intent.QUIT, icon="close")
