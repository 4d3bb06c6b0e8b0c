"""A level that is being made, and the dialog for its less common rules."""

from dataclasses import dataclass, field

from pygame import FRect

from nnsim.game.data import Data
from nnsim.game.levels.groups import Grouping
from nnsim.game.levels.level import STORIES
from nnsim.game.names import shortened
from nnsim.messages import Text, _, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.dialogs import OK, Dialog, answer_row, dialog_box
from nnsim.ui.effects import Call
from nnsim.ui.figures.things import GRADES, thing
from nnsim.ui.labels import Label
from nnsim.ui.layout import Middle, Node, Picture, Row, Share, Wide
from nnsim.ui.paging import Paged
from nnsim.ui.widgets import Button, stepper

ABOUT_OVERFITTING = {"max_gap", "max_test_loss"}
ON_NEW_POINTS = {"min_test_accuracy", "max_test_error", "min_test_r2"}
MOST_CHANGES = 9


@dataclass
class Draft:
    """It outlives the scene. Its texts are kept with the preferences, and outlive the game."""

    unlocked: set[str] = field(default_factory=lambda: {"hidden", "learning_rate"})
    goals: list[tuple[str, float]] = field(default_factory=list)
    budget: int = 1000  # steps; 0 is a level with no training
    wants_end: bool | None = None  # None until the teacher has said
    most_changes: int = 0  # 0 is no limit
    story: str = ""
    group_by: int = 0  # an input's place
    has_par: bool = False

    @property
    def keys(self) -> set[str]:
        return {key for key, _limit in self.goals}

    @property
    def can_judge_at_end(self) -> bool:
        return self.budget > 0 and "max_steps" not in self.keys

    @property
    def judges_at_end(self) -> bool:
        """A network does well on new points for a while before it overfits. That must not win."""
        has_penalty = self.unlocked & {"l1", "l2"} and self.keys & ON_NEW_POINTS
        is_usual = bool(self.keys & ABOUT_OVERFITTING or has_penalty)
        return self.can_judge_at_end and (is_usual if self.wants_end is None else self.wants_end)

    def grouping(self, data: Data) -> Grouping | None:
        is_needed = "min_worst_group" in self.keys
        return Grouping.halving(data, self.group_by % len(data.inputs)) if is_needed else None


@dataclass(eq=False)
class MoreRules(Dialog):
    draft: Draft
    data: Data
    has_frozen: bool

    def _turn_judging(self, way: int) -> None:
        self.draft.wants_end = not self.draft.judges_at_end

    def _turn_changes(self, way: int) -> None:
        self.draft.most_changes = (self.draft.most_changes + way) % (MOST_CHANGES + 1)

    def _turn_story(self, way: int) -> None:
        names = ["", *STORIES]
        self.draft.story = names[(names.index(self.draft.story) + way) % len(names)]

    def _turn_group(self, way: int) -> None:
        self.draft.group_by += way

    def _toggle_par(self) -> None:
        self.draft.has_par = not self.draft.has_par

    def layout(self, screen: Screen) -> Node:
        draft, data = self.draft, self.data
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
        if grouping := draft.grouping(data):
            name = verbatim(shortened(data.inputs[grouping.input].name, 18))
            text = _("The groups are by this input: its words, or its lower and upper halves.")
            groups = _line(text, stepper("groups", None, name, self._turn_group))
        frozen = _("To fix some weights for good, freeze them in the sandbox first.")
        if self.has_frozen:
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
