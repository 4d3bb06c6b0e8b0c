"""Turns the sandbox's setup into a level file, with no text editor."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from nnsim.dialogs.links import link_answer
from nnsim.dialogs.waiting import Waiting
from nnsim.files.levels.packs import Entry
from nnsim.files.levels.writing import as_saved, encode_level
from nnsim.files.problems import FileProblem
from nnsim.game.data import Data
from nnsim.game.jobs import Job
from nnsim.game.levels import goals
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.difficulty import PLAYS, measuring
from nnsim.game.levels.goals import CONDITIONS, ERROR, SHARE
from nnsim.game.levels.level import ALWAYS_UNLOCKED, UNLOCKABLE, Level
from nnsim.game.levels.solutions import fault_in_solution, played, record
from nnsim.game.names import shortened
from nnsim.game.settings import DATA_SETTINGS, SPECS, Settings
from nnsim.game.snapshot import Snapshot
from nnsim.messages import _, joined, text_of, verbatim
from nnsim.scenes.base import Scene, Services, page
from nnsim.scenes.levels.draft import Draft, MoreRules
from nnsim.storage.keeper import new_id
from nnsim.storage.outbox import Folder
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.controls import Control
from nnsim.ui.destinations import ToChallenges, ToLevel, ToSandbox
from nnsim.ui.dialogs import OK, Answer, MessageBox
from nnsim.ui.effects import Call, Effect, Leave
from nnsim.ui.labels import Label, OneLine, stars
from nnsim.ui.layout import (
    SPRING,
    AtLeast,
    Card,
    Column,
    Grow,
    Node,
    Pad,
    Row,
    Share,
    Wide,
    flow,
    grid,
    halves,
)
from nnsim.ui.prompt import Prompt
from nnsim.ui.styles import BUTTON, HEADING, LEAD, SECTION
from nnsim.ui.widgets import Behind, Button, caption, slider, stepper

# By their keys in the preferences: a label, and the most characters.
TEXTS = {
    "Title": (_("Title"), 60),
    "Briefing": (_("Briefing"), 300),
    "Hint": (_("Hint"), 300),
    "Debrief": (_("Debrief"), 300),
}
CONTROL_NAMES = {name: spec.label for name, spec in SPECS.items()} | {
    "seed": _("New weights"),
    "draw": _("Add points"),
    "erase": _("Erase points"),
    "switch_off": _("Switch off"),
}
FURTHER_GOALS = (("max_neurons", 6), ("max_steps", 200))
STEP_STOPS = (10, 20, 30, 50, 100, 150, 200, 300, 500, 1000, 2000, 5000)


def _stops(key: str, data: Data) -> tuple[float, ...]:
    kind = CONDITIONS[key].kind
    if kind is ERROR:  # up to the error of guessing
        most = data.baselines[0] or data.unit
        return tuple(sorted({float(f"{most * i / 20:.2g}") for i in range(1, 21)}))
    if key == "min_test_r2":
        return tuple(i / 100 for i in range(5, 101))
    if key == "max_steps":
        return STEP_STOPS
    if key in ("max_weights", "max_examples"):
        return (3, 5, 7, 9, 13, 17, 21, 25, 33, 41, 50, 65, 80, 100, 150, 200, 300, 500)
    if kind is SHARE:
        return tuple(i / 100 for i in (range(50, 101) if key.startswith("min") else range(31)))
    if kind.whole:
        return tuple(range(int(kind.low), int(min(kind.high, 32)) + 1))
    return (0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6)


class LevelMaker(Scene):
    name = "level maker"
    setup: Snapshot

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.draft, self.texts = services.kept(Draft, Draft), services.preferences.level_draft

    @property
    def accepts_files(self) -> bool:
        return False

    def start_from(self, setup: Snapshot) -> Effect:
        self.setup = setup
        draft, keys = self.draft, self._keys()
        first = self._middle(keys[0]) if setup.data.target else 0.9
        draft.goals = [goal for goal in draft.goals if goal[0] in keys] or [(keys[0], first)]
        draft.story *= len(setup.data.axes) > 1
        draft.unlocked &= set(self._offered())
        draft.unlocked |= set() if len(setup.data.train) else {"draw"}
        return None

    def _offered(self) -> list[str]:
        """The controls that have an effect on this data."""
        data, barred = self.setup.data, ALWAYS_UNLOCKED | {"pixels"}
        barred |= {"ignored"} if len(data.axes) <= 2 else {"features"}
        barred |= set() if data.can_be_drawn_on else {"draw", "erase", "features"}
        barred |= set() if data.origin == "shape" else {"points"}
        return [name for name in UNLOCKABLE if name not in barred]

    def _keys(self) -> list[str]:
        data = self.setup.data
        return [
            key
            for key, c in CONDITIONS.items()
            if c.suits(data) and (len(data.test) or not c.needs_test)
            if key != "min_worst_group" or len(data.train) + len(data.test) > 1
        ]

    def _usual_title(self) -> str:
        return str(_("{data} challenge", data=str(self.setup.data.shown_title)[:40])).strip()

    def _level(self) -> Level:
        draft, texts = self.draft, dict.fromkeys(TEXTS, "") | self.texts
        unused = () if self.setup.data.origin == "shape" else DATA_SETTINGS
        limits = {"max_steps": draft.budget, "max_changes": draft.most_changes}
        return Level(
            title=texts["Title"] or self._usual_title(),
            settings=replace(self.setup.settings, **{n: getattr(Settings, n) for n in unused}),
            data=self.setup.data,
            goals=tuple({key: limit} for key, limit in draft.goals),
            unlocked=frozenset(draft.unlocked),
            budgets={key: limit for key, limit in limits.items() if limit},
            judges_at_end=draft.judges_at_end,
            grouping=draft.grouping(self.setup.data),
            story=draft.story,
            training=draft.budget > 0,
            brief=texts["Briefing"],
            hints=tuple(filter(None, [texts["Hint"]])),
            debrief=texts["Debrief"],
        )

    def _trial(self) -> Effect:
        """It is played as its file will have it, with the points rounded."""
        return ToLevel(Entry("", as_saved(self._level())), on_win=self._record)

    def _record(self, attempt: Attempt) -> Effect:
        return Waiting(_("Playing your win back, to check it"), self._recording(attempt))

    def _recording(self, attempt: Attempt) -> Job[Effect]:
        try:
            level = as_saved(replace(attempt.level, solution=(yield from record(attempt))))
            level = replace(level, par=(yield from self._par(level)))
            _stars, fault = yield from fault_in_solution(level)
        except (ValueError, FileProblem) as problem:
            fault = text_of(problem)
        if not fault:
            save = Answer("skip", _("Skip this, and save"), Call(self._save, level))
            progress = _("Random play {done} of {count}", count=PLAYS)
            return Waiting(_("Seeing how far luck gets"), self._trying(level), progress, save)
        text = joined([_("Your win did not come out the same when it was played back."), fault])
        answers = [
            Answer("change-the-goal", _("Change the goal"), Leave()),
            Answer("play-again", _("Play again"), Call(self._trial)),
            Answer(
                "save-with-no-solution", _("Save with no solution"), Call(self._save, attempt.level)
            ),
        ]
        return MessageBox(_("Not saved yet"), text, answers)

    def _par(self, level: Level) -> Job[dict[str, float]]:
        """The counts of its solution, of those that a player can do anything about."""
        if not self.draft.has_par:
            return {}
        measures = (yield from played(level, level.solution or ())).finish().measures
        offered = {
            "max_weights": level.unlocked & {"hidden", "features"},
            "max_steps": level.training and not level.judges_at_end,
            "max_added_points": "draw" in level.unlocked,
        }
        return {key: measures[key] or 0 for key, is_offered in offered.items() if is_offered}

    def _trying(self, level: Level) -> Job[Effect]:
        warnings = (yield from measuring(level)).warnings
        if not warnings:
            return self._save(level)
        advice = _(
            "A stricter goal, fewer steps or fewer unlocked controls would make players think."
        )
        answers = [
            Answer("save-anyway", _("Save anyway"), Call(self._save, level)),
            Answer("make-it-harder", _("Make it harder"), Leave()),
        ]
        return MessageBox(_("It may be too easy"), joined([*warnings, advice], "\n\n"), answers)

    def _save(self, level: Level) -> Effect:
        storage, level = self.services.storage, replace(level, id=new_id())
        parcel = storage.outbox.send(Folder.LEVELS, level.title, ".toml", encode_level(level))
        self.texts.clear()
        del self.services.memory[Draft]
        if not parcel.where:
            return ToSandbox(), MessageBox(_("The level is waiting to be saved"), parcel.news)
        advice = _("It is under Challenges, My levels. Students can drop the file on their window.")
        see = Answer("see-my-levels", _("See my levels"), Call(self._own_levels))
        answers = [*link_answer(self.services.platform, level), see, OK]
        return ToSandbox(), MessageBox(
            _("The level is saved"), joined([verbatim(parcel.where), advice], "\n\n"), answers
        )

    def _own_levels(self) -> Effect:
        return ToChallenges(self.services.storage.own_levels())

    def layout(self, screen: Screen) -> Node:
        words = Column(
            Label(_("1. What players read"), SECTION),
            *map(self._text_row, TEXTS),
            Pad(Label(_("2. What they may change"), SECTION), 0, 6),
            Grow(grid([self._switch(name) for name in self._offered()], 3, 6, 6)),
        )
        note = Label(
            _("It starts from your sandbox's points and settings, untrained."), LEAD, theme.DIM
        )
        both = halves(Card(words, 18, 12), Card(self._goal(), 18, 12), screen.upright)
        return page(_("Save as level"), note, both)

    def _text_row(self, key: str) -> Node:
        typed, ask = self.texts.get(key, ""), Call(self._ask_for, key)
        stand_in = verbatim(self._usual_title()) if key == "Title" else _("(optional)")
        text = Label(verbatim(shortened(typed, 90))) if typed else Label(stand_in, colour=theme.DIM)

        def well(canvas: Canvas, rect: FRect) -> None:
            canvas.rect(rect, theme.WELL, 10)
            canvas.add(Control(f"{key.lower()}-text", rect, ask, focusable=False))

        button = Wide(Button(key.lower(), TEXTS[key][0], ask, icon="pencil"), 130)
        return AtLeast(Row(button, Share(Behind(Pad(text, 10, 4), well))), 0, 54)

    def _ask_for(self, key: str) -> Effect:
        (label, longest), keep = TEXTS[key], partial(self.texts.__setitem__, key)
        return Prompt(label, keep, self.texts.get(key, ""), longest=longest, on_change=keep)

    def _switch(self, name: str) -> Node:
        is_on, toggle = name in self.draft.unlocked, Call(self._toggle, name)
        icon, tint = ("tick", theme.GOOD) if is_on else ("lock", theme.FAINT)
        return Button(
            f"unlock-{name}", CONTROL_NAMES[name], toggle, icon=icon, chosen=is_on, tint=tint
        )

    def _toggle(self, name: str) -> None:
        self.draft.unlocked ^= {name}

    def _set_budget(self, steps: float) -> None:
        self.draft.budget = int(steps)

    def _set_goal(self, index: int, key: str, limit: float) -> None:
        self.draft.goals[index : index + 1] = [(key, limit)]

    def _turn_goal(self, index: int, way: int) -> Effect:
        keys = self._keys()
        key = keys[(keys.index(self.draft.goals[index][0]) + way) % len(keys)]
        return Call(self._set_goal, index, key, self._middle(key))

    def _middle(self, key: str) -> float:
        stops = _stops(key, self.setup.data)
        return stops[len(stops) // 2]

    def _further_goal(self, count: int) -> tuple[str, float]:
        """One that does not stand in the way of judging at the end."""
        key, limit = FURTHER_GOALS[count - 1]
        return (
            ("max_layers", 1) if key == "max_steps" and self.draft.judges_at_end else (key, limit)
        )

    def _remove_goal(self) -> None:
        self.draft.goals.pop()

    def _more_rules(self) -> Effect:
        return MoreRules(self.draft, self.setup.data, bool(self.setup.settings.frozen))

    def _goal(self) -> Node:
        count, budget = len(self.draft.goals), self.draft.budget
        more = Call(self._set_goal, count, *self._further_goal(count)) if count < 3 else None
        fewer = Call(self._remove_goal) if count > 1 else None
        shown = OneLine(verbatim(f"{budget:,}") if budget else _("no training"), BUTTON)
        return Column(
            Label(_("3. The goal"), SECTION),
            *map(self._star, range(count)),
            flow(
                [
                    Button("add-a-star", _("Add a star"), more, icon="plus"),
                    Button("remove-a-star", _("Remove a star"), fewer, icon="minus"),
                    Button("more-rules", _("More rules"), Call(self._more_rules), icon="sliders"),
                ]
            ),
            SPRING,
            slider(
                "budget-of-steps",
                caption(
                    _("Budget of steps, judged at its end")
                    if self.draft.judges_at_end
                    else _("Budget of steps")
                ),
                shown,
                (0, *STEP_STOPS),
                budget,
                lambda steps: Call(self._set_budget, steps),
            ),
            AtLeast(
                Button(
                    "record",
                    _("4. Play it once to record the solution"),
                    Call(self._trial),
                    primary=True,
                    style=HEADING,
                ),
                0,
                56,
            ),
        )

    def _star(self, index: int) -> Node:
        (key, limit), number = self.draft.goals[index], index + 1
        which = stepper(
            f"star-{number}",
            caption(_("Star {number}", number=number)),
            CONDITIONS[key].label,
            partial(self._turn_goal, index),
        )
        amount = slider(
            f"target-{number}",
            caption(_("Target {number}", number=number)),
            OneLine(verbatim(CONDITIONS[key].show(limit)), BUTTON),
            _stops(key, self.setup.data),
            limit,
            lambda new: Call(self._set_goal, index, key, new),
        )
        sentence = Label(goals.in_words({key: limit}), colour=theme.DIM)
        controls = Column(Row(Share(which, 6), Share(amount, 5), gap=16), sentence, gap=2)
        return Row(Wide(stars(22, number, number), 76), Share(controls))
