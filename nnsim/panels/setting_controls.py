"""A widget for any setting, made from the table of settings."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from nnsim.core.features import FEATURES
from nnsim.game.commands import Change, ignore
from nnsim.game.data import SHAPE_TEXTS
from nnsim.game.kinds import Choice, Number
from nnsim.game.names import feature_name
from nnsim.game.presets import shape_setup
from nnsim.game.settings import SPECS, Settings
from nnsim.messages import NO_TEXT, Text, _, local, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control
from nnsim.ui.destinations import ToLesson
from nnsim.ui.effects import Call, Effect
from nnsim.ui.geometry import box
from nnsim.ui.labels import OneLine
from nnsim.ui.layout import Node, Picture, Row
from nnsim.ui.prompt import Prompt
from nnsim.ui.styles import BUTTON
from nnsim.ui.widgets import Behind, Button, caption, slider, stepper

LAYOUTS = (
    (),
    (1,),
    (2,),
    (3,),
    (4,),
    (6,),
    (8,),
    (16,),
    (4, 4),
    (5, 5),
    (8, 8),
    (12, 12),
    (8,) * 3,
    (8,) * 4,
    (8,) * 6,
    (16,) * 6,
)
MEANINGS = {
    "x": _("How far across a point is"),
    "y": _("How far up a point is"),
    "x2": _("x times x: large at the left and at the right"),
    "y2": _("y times y: large at the top and at the bottom"),
    "xy": _("x times y: large in two opposite corners"),
    "sin_x": _("A wave that rises and falls as you go across"),
    "sin_y": _("A wave that rises and falls as you go up"),
}


def turned(settings: Settings, name: str, way: int) -> Change:
    """The change to a setting's next value, or its previous one."""
    kind, value = SPECS[name].kind, getattr(settings, name)
    if name == "shape" and isinstance(kind, Choice):
        shape = kind.after(value, way)
        return Change({name: shape} | shape_setup(settings.task, shape))
    if isinstance(kind, Choice | Number):
        return Change({name: kind.after(value, way)})

    def size(hidden: tuple[int, ...]) -> tuple[int, int]:
        return way * len(hidden), way * sum(hidden)

    return Change({name: next((h for h in LAYOUTS[::way] if size(h) > size(value)), value)})


def setting_control(
    settings: Settings,
    name: str,
    links: bool,
    data_title: Text = NO_TEXT,
    heading: Node | None = None,
) -> Node:
    """Its id is the setting's name. With `links`, a question mark opens its lesson."""
    spec, kind, value = SPECS[name], SPECS[name].kind, getattr(settings, name)
    label = heading or linked_caption(spec.label, name if links else "")
    if isinstance(kind, Number):
        like = tuple(map(kind.show, (value, *kind.stops)))
        shown = Behind(
            OneLine(kind.show(value), BUTTON, align="right", like=like),
            partial(_add_typing, name, value),
        )
        return slider(
            name, label, shown, kind.stops, value, lambda new: Change({name: new}), spec.help
        )
    like = tuple(map(kind.show, kind.names if isinstance(kind, Choice) else LAYOUTS))
    if name == "shape":
        like = tuple(title for title, _description in SHAPE_TEXTS.values())
    text = data_title if name == "shape" else kind.show(value)
    return stepper(
        name,
        label,
        text,
        partial(turned, settings, name),
        spec.help,
        like if name == "shape" else (*like, text),
    )


def input_toggles(
    settings: Settings, name: str, say: Callable[[str], Text] = verbatim
) -> list[Node]:
    """A button for each of the plane's `features`, or for each input that can be `ignored`."""
    chosen, width = settings.architecture.features, settings.task.width
    if name == "ignored":
        return [
            Button(
                f"input-{number}",
                feature_name(label) if width <= 2 else say(label),
                ignore(settings, number),
                chosen=number not in settings.ignored,
                one_line=True,
            )
            for number, label in enumerate(chosen, 1)
        ]
    return [
        Button(
            f"feature-{key}",
            feature_name(key),
            Change({name: tuple(sorted(set(chosen) ^ {key})) or chosen}),
            chosen=key in chosen,
            hint=MEANINGS[key],
        )
        for key, feature in FEATURES.items()
        if width == 2 or not feature.needs_y
    ]


def linked_caption(label: Text, name: str) -> Node:
    """With a setting's name, a question mark after it opens that setting's lesson."""
    return Row(caption(label), _link(name) if name else None, gap=5)


def _link(name: str) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        place = box((rect.centerx, rect.centery - 9), theme.TARGET)
        lift = canvas.add(
            Control(f"about-{name}", place, ToLesson(SPECS[name].lesson), hint=_("Open the lesson"))
        )
        canvas.circle(rect.center, 9, theme.POSITIVE if lift > 0.5 else theme.RAISED)
        canvas.icon("help", rect.center, 11, theme.TEXT)

    return Picture(draw, 18)


def _add_typing(name: str, value: float, canvas: Canvas, rect: FRect) -> None:
    place = box((rect.right - 18, rect.centery - 9), theme.TARGET)
    canvas.add(Control(f"type-{name}", place, Call(_ask_for, name, value), hint=_("Type a number")))


def _ask_for(name: str, value: float) -> Effect:
    def typed(text: str) -> Effect:
        return Change({name: SPECS[name].kind.parse(text)})

    return Prompt(SPECS[name].label, typed, local(f"{value:.10g}"), numeric=True, longest=12)
