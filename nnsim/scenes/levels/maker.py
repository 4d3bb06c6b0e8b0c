"""Turns the sandbox's setup into a level file, with no text editor."""

from dataclasses import dataclass, field, replace
from functools import partial

from pygame import FRect

from nnsim.files.levels.packs import Entry
from nnsim.files.levels.writing import as_saved, encode_level
from nnsim.files.problems import FileProblem
from nnsim.game.levels import goals
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.goals import CONDITIONS, SHARE
from nnsim.game.levels.level import ALWAYS_UNLOCKED, UNLOCKABLE, Level
from nnsim.game.levels.solutions import fault_in_solution, record
from nnsim.game.snapshot import Snapshot
from nnsim.scenes.base import Scene, Shell, page
from nnsim.scenes.levels.cards import CONTROL_NAMES
from nnsim.scenes.levels.ticket import Ticket
from nnsim.storage.keeper import new_id
from nnsim.storage.outbox import Folder
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control
from nnsim.ui.dialogs import Message
from nnsim.ui.effects import Effect, Go, assign
from nnsim.ui.layout import cells, columns, cut_bottom, cut_left, cut_top, halves, inset
from nnsim.ui.prompt import Prompt
from nnsim.ui.widgets import button, slider, stars, stepper

TEXTS = {"Title": 60, "Briefing": 300, "Hint": 300, "Debrief": 300}  # and their longest
STEP_STOPS = (10, 20, 30, 50, 100, 150, 200, 300, 500, 1000, 2000, 5000)


def _stops(key: str) -> tuple[float, ...]:
    kind = CONDITIONS[key].kind
    if key == "max_steps":
        return STEP_STOPS
    if kind is SHARE:
        return tuple(i / 100 for i in (range(50, 101) if key.startswith("min") else range(31)))
    if kind.whole:
        return tuple(range(int(kind.low), int(min(kind.high, 32)) + 1))
    return (0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6)


@dataclass
class Draft:
    """It outlives the scene. Its texts are kept with the preferences, and outlive the game."""

    unlocked: set[str] = field(default_factory=lambda: {"hidden", "learning_rate"})
    goals: list[tuple[str, float]] = field(default_factory=list)
    budget: int = 1000  # steps; 0 is a level with no training


class LevelMaker(Scene):
    setup: Snapshot

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.draft, self.texts = shell.kept(Draft, Draft), shell.preferences.level_draft

    @property
    def accepts_files(self) -> bool:
        return False

    def enter(self, argument: Snapshot | None) -> Effect:
        if argument:
            self.setup = argument
            draft, keys = self.draft, self._keys()
            draft.goals = [goal for goal in draft.goals if goal[0] in keys] or [(keys[0], 0.9)]
            draft.unlocked |= set() if len(argument.data.train) else {"draw"}
        return None

    def _keys(self) -> list[str]:
        return [
            key for key, c in CONDITIONS.items() if len(self.setup.data.test) or not c.needs_test
        ]

    def _level(self) -> Level:
        draft, texts = self.draft, dict.fromkeys(TEXTS, "") | self.texts
        return Level(
            title=texts["Title"] or f"{self.setup.data.title[:40]} challenge".strip(),
            settings=self.setup.settings,
            data=self.setup.data,
            goals=tuple({key: limit} for key, limit in draft.goals),
            unlocked=frozenset(draft.unlocked),
            budgets={"max_steps": draft.budget} if draft.budget else {},
            training=draft.budget > 0,
            brief=texts["Briefing"],
            hints=tuple(filter(None, [texts["Hint"]])),
            debrief=texts["Debrief"],
        )

    def _trial(self) -> Effect:
        """It is played as its file will have it, with the points rounded."""
        return Go("level", Ticket(Entry("", as_saved(self._level())), on_win=self._record))

    def _record(self, attempt: Attempt) -> Effect:
        try:
            level = as_saved(replace(attempt.level, solution=record(attempt)))
            fault = fault_in_solution(level)[1]
        except (ValueError, FileProblem) as problem:
            fault = str(problem)
        if not fault:
            return self._save(level)
        text = f"Your win did not come out the same when it was played back. {fault}"
        answers: list[tuple[str, Effect]] = [
            ("Change the goal", Go("level maker")),
            ("Play again", self._trial),
            ("Save with no solution", partial(self._save, attempt.level)),
        ]
        return Message("Not saved yet", text, answers)

    def _save(self, level: Level) -> Effect:
        storage, data = self.shell.storage, encode_level(replace(level, id=new_id()))
        parcel = storage.outbox.send(Folder.LEVELS, level.title, ".toml", data)
        self.texts.clear()
        del self.shell.memory[Draft]
        if not parcel.where:
            return [Go("sandbox"), Message("The level is waiting to be saved", parcel.news)]
        text = (
            f"{parcel.where}\n\nIt is under Challenges, My levels. "
            f"Students can drop the file on their window."
        )
        answers: list[tuple[str, Effect]] = [
            ("See my levels", lambda: Go("levels", storage.own_levels())),
            ("OK", None),
        ]
        return [Go("sandbox"), Message("The level is saved", text, answers)]

    def draw(self, ui: Ui) -> None:
        bar, room = page(ui, "Save as level")
        ui.text("It starts from your sandbox's points and settings, untrained.", bar, 18, theme.DIM)
        left, right = halves(room)
        for panel in (left, right):
            ui.panel(panel)
        self._draw_words(ui, inset(left, 18, 12))
        self._draw_goal(ui, inset(right, 18, 12))

    def _draw_words(self, ui: Ui, rect: FRect) -> None:
        ui.text("1. What players read", cut_top(rect, 34), 22, bold=True)
        for label, longest in TEXTS.items():
            row = cut_top(rect, 58)
            typed, keep = self.texts.get(label, ""), partial(self.texts.__setitem__, label)
            ask = Prompt(label, keep, typed, longest=longest, on_change=keep)
            button(ui, cut_left(row, 120), label, ask, icon="pencil")
            ui.rect(row, theme.WELL, 10)
            ui.add(Control(f"{label} text", row, ask, focusable=False))
            text = typed or (self._level().title if label == "Title" else "(optional)")
            ui.paragraph(
                text,
                inset(row, 10, 4),
                colour=theme.TEXT if typed else theme.DIM,
                middle=True,
            )
        ui.text("2. What they may change", cut_top(rect, 44), 22, bold=True)
        offered = [name for name in UNLOCKABLE if name not in ALWAYS_UNLOCKED]
        for cell, name in zip(cells(rect, 3, 5, 6), offered, strict=False):
            is_on = name in self.draft.unlocked
            toggle = assign(self.draft, "unlocked", self.draft.unlocked ^ {name})
            button(
                ui,
                cell,
                CONTROL_NAMES[name],
                toggle,
                icon="tick" if is_on else "lock",
                chosen=is_on,
                tint=theme.GOOD if is_on else theme.FAINT,
            )

    def _set_goal(self, index: int, key: str, limit: float) -> Effect:
        return assign(
            self.draft,
            "goals",
            [*self.draft.goals[:index], (key, limit), *self.draft.goals[index + 1 :]],
        )

    def _turn_goal(self, index: int, way: int) -> Effect:
        keys = self._keys()
        key = keys[(keys.index(self.draft.goals[index][0]) + way) % len(keys)]
        return self._set_goal(index, key, _stops(key)[len(_stops(key)) // 2])

    def _draw_goal(self, ui: Ui, rect: FRect) -> None:
        ui.text("3. The goal", cut_top(rect, 34), 22, bold=True)
        button(
            ui,
            cut_bottom(rect, 56),
            "4. Play it once to record the solution",
            self._trial,
            name="Record",
            primary=True,
            size=20,
        )
        shown = f"{self.draft.budget:,}" if self.draft.budget else "no training"
        slider(
            ui,
            cut_bottom(rect, 68),
            "Budget of steps",
            shown,
            (0, *STEP_STOPS),
            self.draft.budget,
            partial(assign, self.draft, "budget"),
        )
        for index, (key, limit) in enumerate(self.draft.goals):
            row = cut_top(rect, 70, 2)
            stars(ui, cut_left(row, 76).move(0, 12).center, 22, index + 1, index + 1)
            which, amount = columns(row, 2, 16)
            stepper(
                ui,
                which,
                f"Star {index + 1}",
                CONDITIONS[key].label,
                partial(self._turn_goal, index),
            )
            slider(
                ui,
                amount,
                f"Target {index + 1}",
                CONDITIONS[key].show(limit),
                _stops(key),
                limit,
                partial(self._set_goal, index, key),
            )
            ui.text(
                goals.in_words({key: limit}), cut_top(rect, 26, 10).move(88, 0), colour=theme.DIM
            )
        more, fewer = columns(cut_top(rect, theme.TARGET), 2)
        extra = [("max_neurons", 6), ("max_steps", 200), None][len(self.draft.goals) - 1]
        button(
            ui,
            more,
            "Add a star",
            extra and assign(self.draft, "goals", [*self.draft.goals, extra]),
            icon="plus",
        )
        remove = (
            assign(self.draft, "goals", self.draft.goals[:-1])
            if len(self.draft.goals) > 1
            else None
        )
        button(ui, fewer, "Remove a star", remove, icon="minus")
