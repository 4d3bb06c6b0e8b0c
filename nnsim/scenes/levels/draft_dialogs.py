"""The level maker's dialogs: less common rules, the start, and questions."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.optimizers import OPTIMIZERS
from nnsim.game.levels.level import STORIES
from nnsim.game.own_words import shortened
from nnsim.game.settings import RATES, SPECS, shown
from nnsim.messages import Text, _, verbatim
from nnsim.scenes.levels.draft import TEXTS, Draft
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.controls import Control
from nnsim.ui.dialogs import OK, Dialog, answer_row, dialog_box
from nnsim.ui.effects import Call
from nnsim.ui.figures.things import GRADES, thing
from nnsim.ui.labels import Label
from nnsim.ui.layout import AtLeast, Column, Middle, Node, Pad, Picture, Row, Share, Wide
from nnsim.ui.paging import Paged
from nnsim.ui.prompt import Prompt
from nnsim.ui.widgets import Behind, Button, caption, stepper

MOST_CHANGES = 9
STARTS: dict[str, tuple[object, ...]] = {
    "hidden": ((), (1,), (2,), (3,), (4,), (8,), (16,), (4, 4), (8, 8), (12, 12)),
    "learning_rate": RATES,
    "activation": tuple(ACTIVATIONS),
    "optimizer": tuple(OPTIMIZERS),
}
QUESTIONS = {
    "predict": _("A question that pupils must answer before they can play."),
    "explain": _("A question that they answer in a sentence, after they have won."),
    "answer": _("What you hope to read. It goes in the answer key, and never into a pack or link."),
}


@dataclass(eq=False)
class MoreRules(Dialog):
    draft: Draft

    def _turn_judging(self, way: int) -> None:
        self.draft.wants_end = not self.draft.judges_at_end

    def _turn_changes(self, way: int) -> None:
        self.draft.most_changes = (self.draft.most_changes + way) % (MOST_CHANGES + 1)

    def _turn_story(self, way: int) -> None:
        names = ["", *STORIES]
        self.draft.story = names[(names.index(self.draft.story) + way) % len(names)]

    def _turn_group(self, way: int) -> None:
        self.draft.group_by = (self.draft.group_by or 0) + way

    def _toggle_par(self) -> None:
        self.draft.has_par = not self.draft.has_par

    def layout(self, screen: Screen) -> Node:
        draft, data = self.draft, self.draft.setup.data
        when = _("at the end") if draft.judges_at_end else _("at any moment")
        judging = _line(
            _(
                "When goals count. A level about overfitting is won too early unless it is judged "
                "at the end."
            ),
            stepper("judge", None, when, self._turn_judging),
        )
        most = verbatim(draft.most_changes) if draft.most_changes else _("no limit")
        changes = _line(
            _("How many things players may change, as in a repair with one fix allowed."),
            stepper("changes", None, most, self._turn_changes),
        )
        story = stepper("story", None, STORIES.get(draft.story, _("points")), self._turn_story)
        things = _line(_("What the examples are drawn as."), story, _samples(draft.story))
        icon = "tick" if draft.has_par else "ring"
        par = _line(
            _("Your own win sets a par of weights and steps, for players to match."),
            Button("par", _("Set a par"), Call(self._toggle_par), icon=icon, chosen=draft.has_par),
        )
        groups = None
        if grouping := draft.grouping:
            name = verbatim(shortened(str(data.say(data.inputs[grouping.input].name)), 18))
            text = _("The groups are by this input: its words, or its lower and upper halves.")
            groups = _line(text, stepper("groups", None, name, self._turn_group))
        frozen = _("To fix some weights for good, freeze them in the sandbox first.")
        if draft.setup.settings.frozen:
            frozen = _("What you froze in the sandbox stays frozen, unless Freezing is ticked.")
        if not draft.can_judge_at_end:
            why = _("To be judged at the end, it needs a budget of steps, and no goal on steps.")
            judging = Label(why, colour=theme.DIM)
        lines = (judging, changes, groups, par)
        body = Paged(
            "message",
            *lines,
            things if len(data.axes) > 1 else None,
            Label(frozen, colour=theme.DIM),
            gap=14,
        )
        return dialog_box(_("More rules"), body, Node(), answer_row([OK]), width=820)


@dataclass(eq=False)
class HowItStarts(Dialog):
    draft: Draft

    def _turn(self, name: str, way: int) -> None:
        options, now = STARTS[name], getattr(self.draft.settings, name)
        place = options.index(now) + way if now in options else 0
        self.draft.start[name] = options[place % len(options)]

    def layout(self, screen: Screen) -> Node:
        def line(name: str) -> Node:
            value, spec = shown(name, getattr(self.draft.settings, name)), SPECS[name]
            control = stepper(
                f"start-{name}", caption(spec.label), value, partial(self._turn, name)
            )
            return _line(spec.help, control)

        advice = _(
            "A good level starts with something wrong, and lets players change it: too few "
            "neurons, or a rate that is too low or too high."
        )
        body = Paged("message", Label(advice, colour=theme.DIM), *map(line, STARTS), gap=10)
        return dialog_box(_("How it starts"), body, Node(), answer_row([OK]), width=820)


@dataclass(eq=False)
class AskPupils(Dialog):
    draft: Draft

    def layout(self, screen: Screen) -> Node:
        lines = (
            Column(Label(use, colour=theme.DIM), text_row(self.draft, key), gap=4)
            for key, use in QUESTIONS.items()
        )
        body = Paged("message", *lines, gap=14)
        return dialog_box(_("Questions for pupils"), body, Node(), answer_row([OK]), width=820)


def text_row(draft: Draft, key: str) -> Node:
    """One of the level's texts, beside the button that edits it."""
    label, longest = TEXTS[key]
    typed, keep = draft.text(key), partial(draft.set_text, key)
    ask = Prompt(label, keep, typed, longest=longest, on_change=keep)
    stand_in = verbatim(draft.usual_title) if key == "title" else _("(optional)")
    text = Label(verbatim(shortened(typed, 90))) if typed else Label(stand_in, colour=theme.DIM)

    def well(canvas: Canvas, rect: FRect) -> None:
        canvas.rect(rect, theme.WELL, 10)
        canvas.add(Control(f"{key}-text", rect, ask, focusable=False))

    button = Wide(Button(key, label, ask, icon="pencil"), 140)
    return AtLeast(Row(button, Share(Behind(Pad(text, 10, 2), well))), 0, 46)


def _line(text: Text, control: Node, picture: Node | None = None) -> Node:
    return Row(Share(Label(text)), picture, Middle(Wide(control, 230)), gap=20)


def _samples(story: str) -> Node | None:
    """The least and the most of both inputs."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        for index, grade in enumerate((0, GRADES // 2, GRADES - 1)):
            canvas.stamp(
                thing(story, grade, grade, canvas.px(44)), (rect.x + 24 + 48 * index, rect.centery)
            )

    return Picture(draw, 144, 44) if story else None
