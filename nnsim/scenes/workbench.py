"""The layout of panels that the sandbox and the levels share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pygame import FRect

from nnsim.game import commands
from nnsim.game.experiment import Experiment
from nnsim.input.actions import Intent
from nnsim.panels.confusion import draw_confusion
from nnsim.panels.control_bar import draw_control_bar
from nnsim.panels.explainer import ExplainerPanel
from nnsim.panels.field import FieldPanel
from nnsim.panels.inspector import InspectorPanel
from nnsim.panels.lab import Lab
from nnsim.panels.landscape import LandscapePanel
from nnsim.panels.loss_graph import LossPanel
from nnsim.panels.network import NetworkPanel
from nnsim.panels.readouts import draw_readouts
from nnsim.panels.setting_controls import turned
from nnsim.panels.view import View
from nnsim.panels.warp import WarpPanel
from nnsim.scenes.base import Scene, Shell, page
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect, Leave, Toast
from nnsim.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from nnsim.ui.stills import Still
from nnsim.ui.widgets import button

STRIP = 168  # the height of the explainer and the loss graph
FIELD_TRIM = 86  # how much taller than wide the field's panel is
TURNS = {
    Intent.NEXT_DATA: ("shape", 1),
    Intent.PREVIOUS_DATA: ("shape", -1),
    Intent.NEXT_ACTIVATION: ("activation", 1),
    Intent.PREVIOUS_ACTIVATION: ("activation", -1),
    Intent.RATE_UP: ("learning_rate", 1),
    Intent.RATE_DOWN: ("learning_rate", -1),
}


@dataclass
class Places:
    field: FRect
    picture: FRect
    explainer: FRect
    loss: FRect | None
    side: FRect | None  # the lab or the inspector


def arrange(room: FRect, view: View, upright: bool) -> Places:
    has_side = view.inspecting or bool(view.lab_tab)
    side = loss = None
    if upright:
        top = cut_top(room, max(room.h * 0.5, 560 * view.inspecting))
        side = cut_right(top, 400 if view.inspecting else 310) if has_side else None
        explainer, loss = columns(cut_bottom(room, STRIP), 2)
        return Places(top, room, explainer, loss, side)
    widest = room.w * (0.31 if view.inspecting else 0.34 if has_side else 0.46)
    field = cut_left(room, min(room.h - FIELD_TRIM, widest))
    if field.h - field.w - FIELD_TRIM > STRIP + 20:
        loss = cut_bottom(field, field.h - field.w - FIELD_TRIM - theme.GAP)
    if view.inspecting:
        side = cut_right(room, 410)
    explainer = cut_bottom(room, STRIP)
    if loss is None and not view.inspecting:
        explainer, loss = columns(explainer, (11, 10))
    if has_side and side is None:
        side = cut_right(room, 310)
    return Places(field, room, explainer, loss, side)


class Workbench(Scene):
    title = ""
    title_width = 130
    links = False  # to the lessons, from the controls

    def __init__(self, shell: Shell, experiment: Experiment) -> None:
        super().__init__(shell)
        self.experiment, self.view = experiment, View()
        self.field, self.network = FieldPanel(), NetworkPanel()
        self.explainer, self.inspector = ExplainerPanel(), InspectorPanel()
        self.warp, self.landscape = WarpPanel(), LandscapePanel()
        self.loss = LossPanel()
        self._bar, self._lab = Still(), Still()
        self._last_tab = "Data"
        self._drawn_version: object = None

    @property
    def is_moving(self) -> bool:
        return self.experiment.playback.running or self.experiment.version != self._drawn_version

    @property
    def is_worth_watching(self) -> bool:
        return self.experiment.playback.running

    def tick(self) -> Effect:
        self.experiment.tick()
        return None

    def work(self, has_time: Callable[[], bool]) -> None:
        self.experiment.work(has_time)

    def allows(self, command: commands.Command) -> bool:
        return self.experiment.allows(command)

    def apply(self, command: commands.Command) -> Effect:
        had_test = len(self.experiment.data.test) > 0
        refusal = self.experiment.apply(command, self.shell.ui.input.gesture)
        is_drawing = isinstance(command, commands.AddPoints | commands.Erase)
        if is_drawing and had_test and not len(self.experiment.data.test):
            return Toast("The old test points do not fit your drawing, so there is no test now.")
        return Toast(refusal) if refusal else None

    def on_intent(self, intent: Intent) -> Effect:
        experiment = self.experiment
        if intent in TURNS:
            return turned(experiment.settings, *TURNS[intent])
        if intent is Intent.BACK and self.view.selected is not None:
            return lambda: self.view.select(None)
        if intent is Intent.BACK and self.view.inspecting:
            return self._toggle_inspector
        keys: dict[Intent, Effect] = {
            Intent.START: commands.StartOrPause(),
            Intent.STEP: commands.NextPhase(),
            Intent.RESET: commands.RESET,
            Intent.NEW_WEIGHTS: commands.new_weights(experiment.settings),
            Intent.SLOWER: commands.SetSpeed(experiment.playback.index - 1),
            Intent.FASTER: commands.SetSpeed(experiment.playback.index + 1),
            Intent.TURBO: commands.ToggleTurbo(),
            Intent.STEP_BACK: commands.Rewind(experiment.step - 1),
            Intent.STEP_FORWARD: commands.Rewind(experiment.step + 1),
            Intent.UNDO: commands.Undo(),
            Intent.REDO: commands.Redo(),
        }
        return keys.get(intent) or super().on_intent(intent)

    def tip(self) -> str:
        """What to try next."""
        return ""

    def file_buttons(self) -> Mapping[str, Effect]:
        return {}

    def more(self) -> Effect:
        return self._toggle_lab

    def draw_bar_buttons(self, ui: Ui, bar: FRect) -> None:
        """Takes room from the right of the top bar."""
        button(ui, cut_right(bar, theme.TARGET), "", Intent.HELP, icon="help", hint="Help (F1)")
        hint = "See this network's arithmetic"
        button(
            ui,
            cut_right(bar, 76),
            "Maths",
            self._toggle_inspector,
            chosen=self.view.inspecting,
            hint=hint,
        )

    def draw_explainer(self, ui: Ui, rect: FRect) -> None:
        self.explainer.draw(ui, rect, self.experiment, self.view, self.tip())

    def draw_progress(self, ui: Ui, rect: FRect) -> None:
        self.loss.draw(ui, rect, self.experiment, self.view)

    def _toggle_lab(self) -> None:
        view = self.view
        view.lab_tab, self._last_tab = (
            "" if view.lab_tab else self._last_tab,
            view.lab_tab or self._last_tab,
        )
        view.inspecting, view.picture = False, "Network"

    def _toggle_inspector(self) -> None:
        view = self.view
        view.inspecting, view.lab_tab, view.picture = not view.inspecting, "", "Network"

    def draw(self, ui: Ui) -> None:
        experiment, view = self.experiment, self.view
        self._drawn_version = experiment.version
        view.keep_valid(experiment)
        if view.picture != "Network":
            view.pointed = None
        view.replay.follow(ui, experiment)
        view.replay.play_sounds(ui)
        bar, room = page(ui, self.title, self.title_width, Leave())
        self.draw_bar_buttons(ui, bar)
        draw_readouts(ui, cut_top(room, theme.TARGET) if ui.upright else bar, experiment)
        bottom = cut_bottom(room, 156 if ui.upright else 80)
        places = arrange(room, view, ui.upright)
        state = (experiment.playback.running, experiment.diverged)

        self.field.draw(ui, places.field, experiment, view)
        if view.picture == "Warp":
            self.warp.draw(ui, places.picture, experiment)
        elif view.picture == "Landscape":
            self.landscape.draw(ui, places.picture, experiment, view)
        elif view.picture == "Confusion":
            draw_confusion(ui, places.picture, experiment)
        else:
            self.network.draw(ui, places.picture, experiment, view)
        if places.side and view.inspecting:
            self.inspector.draw(ui, places.side, experiment, view)
        elif places.side:
            lab, side = Lab(ui, experiment, view, self.file_buttons(), self.links), places.side
            self._lab.draw(
                ui,
                side,
                (*state, experiment.step > 0, experiment.is_rewound),
                lambda: lab.draw(side),
            )
        self.draw_explainer(ui, places.explainer)
        if places.loss:
            self.draw_progress(ui, places.loss)
        self._bar.draw(
            ui,
            bottom,
            state,
            lambda: draw_control_bar(ui, bottom, experiment, view, self.more(), self.links),
        )
