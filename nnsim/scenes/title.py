"""The title screen, with a network learning behind the menu."""

from pygame import FRect

from nnsim.demos.showreel import Showreel
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, _, verbatim
from nnsim.scenes.base import Scene, Services, globe
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.destinations import ToArcade, ToChallenges, ToDesk, ToLessons, ToPictures, ToSandbox
from nnsim.ui.effects import Effect
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.geometry import box, square_in
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import AtLeast, Column, Grow, Middle, Node, Pad, Picture, Rest, Row, Wide
from nnsim.ui.numbers import percent
from nnsim.ui.panel import panel
from nnsim.ui.styles import LEAD, LOGO, roomier
from nnsim.ui.widgets import Button, tile

MENU = (
    (
        "sandbox",
        _("Sandbox"),
        _("Watch a network learn, and steer it"),
        "play",
        ToSandbox(),
        theme.ACCENT,
    ),
    (
        "pictures",
        _("Pictures"),
        _("Draw, and watch it learn to see"),
        "pencil",
        ToPictures(),
        theme.CLASSES[3],
    ),
    (
        "learn",
        _("Learn"),
        _("Short lessons that you can touch"),
        "book",
        ToLessons(),
        theme.POSITIVE,
    ),
    (
        "challenges",
        _("Challenges"),
        _("A journey of puzzles, with stars"),
        "flag",
        ToChallenges(),
        theme.FORWARD,
    ),
    ("arcade", _("Arcade"), _("Three games for quick hands"), "bolt", ToArcade(), theme.BACKWARD),
    ("teacher", _("Teacher"), _("Set work, and mark it"), "tick", ToDesk(), theme.CLASSES[0]),
)


def _draw_logo(canvas: Canvas, rect: FRect) -> None:
    canvas.glow((rect.x + 130, rect.centery), 90, theme.CLASS_SHADES[1], 0.6)
    first = canvas.text(verbatim("NN"), rect, LOGO, theme.CLASSES[0])
    canvas.text(verbatim("Sim"), rect.move(first.w, 0), LOGO, theme.CLASSES[1])


@panel
def _menu(is_muted: bool, can_quit: bool) -> Node:
    tiles = (
        Grow(tile(id, title, text, picture, effect, colour, primary=id == "sandbox"))
        for id, title, text, picture, effect, colour in MENU
    )
    hint = _("Your own table or pictures, a saved run or a level")
    buttons = (
        Button("open", _("Open"), Intent.OPEN, icon="folder", hint=hint),
        Button("help", NO_TEXT, Intent.HELP, icon="help", hint=_("Help (F1)")),
        Button(
            "mute",
            NO_TEXT,
            Intent.MUTE,
            icon="muted" if is_muted else "sound",
            hint=_("Sound on or off (M)"),
        ),
        globe(),
        Button("quit", NO_TEXT, Intent.QUIT, icon="close", hint=_("Quit"))
        if can_quit
        else Button("fullscreen", NO_TEXT, Intent.FULLSCREEN, icon="corners", hint=_("Fullscreen")),
    )
    motto = Label(_("A real neural network, learning live"), LEAD, theme.DIM)
    menu = Column(Picture(_draw_logo, 350, 80), motto, Node(), *tiles, Row(*map(Grow, buttons)))
    return Middle(AtLeast(menu, 0, 672))


@panel
def _caption(step: int, accuracy: str) -> Node:
    text = _("Step {step:,}: {accuracy} right on new points", step=step, accuracy=accuracy)
    return OneLine(text, LEAD, theme.DIM, "centre")


class Title(Scene):
    name = "title"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.showreel = Showreel(largest_box=36)
        self._progress = (0, "")

    @property
    def address(self) -> str:
        return ""

    @property
    def is_moving(self) -> bool:
        return True

    def tick(self) -> Effect:
        self.showreel.tick()
        return None

    def on_intent(self, intent: Intent) -> Effect:
        return ToSandbox() if intent is Intent.START else None

    def update(self, frame: Frame) -> None:
        self.showreel.update(frame)
        experiment = self.showreel.experiment
        if frame.is_turn(Turn.NUMBERS) or not self._progress[1]:
            self._progress = experiment.step, percent(experiment.scores()[1].accuracy, 0)

    def layout(self, screen: Screen) -> Node:
        network, field = self.showreel.network.layout(), self.showreel.field.layout()
        caption = _caption(*self._progress)

        def draw_reel(canvas: Canvas, room: FRect) -> None:
            left = FRect(room.x, room.y, room.w * 0.42, room.h)
            square = square_in(
                FRect(left.right + 16, room.y + 40, room.w - left.w - 16, room.h - 80)
            )
            field.draw(canvas, square)
            network.draw(canvas, box(left.center, left.w, min(left.h, square.h * 1.1)))
            caption.draw(canvas, box((square.centerx, square.bottom + 24), square.w + 60, 30))

        menu = _menu(self.services.preferences.muted, self.services.platform.can_quit)
        reel = Rest(Picture(draw_reel))
        both = (
            Column(reel, menu, gap=24)
            if screen.upright
            else Row(Wide(menu, roomier(360, 0.8)), reel, gap=30)
        )
        return Pad(both, 32, 24)
