"""A widget for any setting, made from the table of settings."""

from pygame import FRect

from nnsim.game.commands import Change
from nnsim.game.experiment import Experiment
from nnsim.game.kinds import Choice, Number
from nnsim.game.settings import SPECS, Settings
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control
from nnsim.ui.effects import Go
from nnsim.ui.layout import box
from nnsim.ui.prompt import Prompt
from nnsim.ui.widgets import slider, stepper

LAYOUTS = (
    (),
    (1,),
    (2,),
    (3,),
    (4,),
    (6,),
    (8,),
    (4, 4),
    (5, 5),
    (8, 8),
    (12, 12),
    (8,) * 3,
    (8,) * 4,
    (8,) * 6,
    (16,) * 6,
)


def turned(settings: Settings, name: str, way: int) -> Change:
    """The change to a setting's next value, or its previous one."""
    kind, value = SPECS[name].kind, getattr(settings, name)
    if isinstance(kind, Choice | Number):
        return Change({name: kind.after(value, way)})

    def size(hidden: tuple[int, ...]) -> tuple[int, int]:
        return way * len(hidden), way * sum(hidden)

    return Change({name: next((h for h in LAYOUTS[::way] if size(h) > size(value)), value)})


def setting_control(ui: Ui, rect: FRect, experiment: Experiment, name: str, links: bool) -> None:
    """With `links`, a question mark beside the label opens its lesson."""
    spec, settings = SPECS[name], experiment.settings
    kind, value = spec.kind, getattr(settings, name)
    shown = experiment.data.title if name == "shape" else kind.show(value)
    if links and spec.lesson:
        spot = (rect.x + ui.text_width(spec.label) + 18, rect.y + 11)
        lesson = Go("lesson", spec.lesson)
        link = Control(
            f"about {name}",
            box((spot[0], spot[1] - 9), theme.TARGET),
            lesson,
            hint="Open the lesson",
        )
        ui.circle(spot, 9, theme.RAISED if ui.add(link) is None else theme.POSITIVE)
        ui.icon("help", spot, 11, theme.TEXT)
    if isinstance(kind, Number):
        if experiment.allows(Change({name: value})):
            ask = Prompt(
                spec.label,
                lambda text: Change({name: kind.parse(text)}),
                f"{value:.10g}",
                True,
                longest=12,
            )
            place = box((rect.right - 22, rect.y + 2), theme.TARGET)
            ui.add(Control(f"type {name}", place, ask, hint="Type a number"))
        slider(
            ui,
            rect,
            spec.label,
            shown,
            kind.stops,
            value,
            lambda new: Change({name: new}),
            hint=spec.help,
        )
    else:
        stepper(ui, rect, spec.label, shown, lambda way: turned(settings, name, way), spec.help)
