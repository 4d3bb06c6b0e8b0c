"""What is behind the More button."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from pygame import FRect

from nnsim.core.features import FEATURES
from nnsim.game import commands
from nnsim.game.experiment import Experiment
from nnsim.game.presets import DEEP_CIRCLE
from nnsim.input.actions import Intent
from nnsim.panels.setting_controls import setting_control
from nnsim.panels.view import View
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect, assign
from nnsim.ui.layout import cells, columns, cut_top, inset
from nnsim.ui.widgets import button, choices

# Where the settings are that a level can unlock.
TAB_SETTINGS = {
    "Data": ("points",),
    "Net": ("features", "start_weights", "seed"),
    "Train": ("optimizer", "batch_size", "l1", "l2"),
}
PICTURES = ("Network", "Warp", "Landscape", "Confusion")


@dataclass
class Lab:
    """Lives for one frame."""

    ui: Ui
    experiment: Experiment
    view: View
    file_buttons: Mapping[str, Effect]
    links: bool

    def draw(self, rect: FRect) -> None:
        self.ui.panel(rect)
        self._room = inset(rect, 8)
        tabs = {"Data": self._data, "Net": self._net, "Train": self._train, "View": self._look}
        if self.file_buttons:
            tabs["File"] = self._file
        choices(
            self.ui,
            cut_top(self._room, theme.TARGET),
            {tab: tab for tab in tabs},
            self.view.lab_tab,
            lambda tab: assign(self.view, "lab_tab", tab),
        )
        self._room = inset(self._room, 4, 0)
        tabs[self.view.lab_tab]()

    def _settings(self, *names: str) -> None:
        for place, name in zip(
            columns(cut_top(self._room, 68, 6), len(names), 12), names, strict=True
        ):
            setting_control(self.ui, place, self.experiment, name, self.links)

    def _buttons(self, buttons: Mapping[str, Effect], chosen: tuple[str, ...] = ()) -> None:
        down = ceil(len(buttons) / 2)
        places = cells(cut_top(self._room, down * (theme.TARGET + 6) - 6, 12), 2, down, 6)
        for place, (label, effect) in zip(places, buttons.items(), strict=False):
            button(self.ui, place, label, effect, chosen=label in chosen)

    def _data(self) -> None:
        data, settings = self.experiment.data, self.experiment.settings
        if data.origin == "shape":
            for name in ("points", "noise", "wrong_labels"):
                self._settings(name)
        else:
            text = "These are your own points. Choose a shape under Data to set its size and noise."
            self.ui.paragraph(text, cut_top(self._room, 90), colour=theme.DIM, middle=True)
        fresh = None if data.origin == "drawn" else commands.fresh_data(settings)
        self._buttons(
            {
                "New split" if data.origin == "table" else "Fresh data": fresh,
                "Deep circle": DEEP_CIRCLE,
            }
        )

    def _net(self) -> None:
        settings = self.experiment.settings
        self.ui.text("What the network is told", cut_top(self._room, 22, 4), colour=theme.DIM)
        places = cells(cut_top(self._room, 2 * theme.TARGET + 6, 12), 4, 2, 6)
        for place, (name, feature) in zip(places, FEATURES.items(), strict=False):
            toggled = tuple(set(settings.features) ^ {name}) or settings.features
            effect = commands.change(features=toggled)
            button(
                self.ui,
                place,
                feature.label,
                effect,
                name=f"feature {name}",
                chosen=name in settings.features,
            )
        self._settings("start_weights")
        cut_top(self._room, 0, 6)
        self._buttons({"New weights": commands.new_weights(settings)})

    def _train(self) -> None:
        self._settings("optimizer")
        self._settings("batch_size")
        self._settings("l1", "l2")
        self._settings("stop_at")

    def _look(self) -> None:
        view, experiment = self.view, self.experiment
        self._buttons({name: assign(view, "picture", name) for name in PICTURES}, (view.picture,))
        switches = {"Hard edge": "hard_edge", "Neuron lines": "show_lines"}
        buttons: dict[str, Effect] = {
            label: assign(view, name, not getattr(view, name)) for label, name in switches.items()
        }
        buttons["Pin this curve"] = lambda: assign(view, "pinned", list(experiment.timeline.marks))
        buttons["Unpin"] = assign(view, "pinned", []) if view.pinned else None
        self._buttons(
            buttons, tuple(label for label, name in switches.items() if getattr(view, name))
        )
        step, end = experiment.step, experiment.timeline.end
        back = Intent.STEP_BACK if step else None
        self._buttons(
            {"A step back": back, "A step on": Intent.STEP_FORWARD if step < end else None}
        )

    def _file(self) -> None:
        self._buttons(self.file_buttons)
        text = "You can also drop a table, a saved run or a level on the window."
        self.ui.paragraph(text, self._room, colour=theme.DIM)
