"""A level that is being made or changed."""

from dataclasses import dataclass, field, replace
from typing import Any

from nnsim.files.levels.translations import with_own_translation
from nnsim.game.commands import Change
from nnsim.game.data import Data
from nnsim.game.levels.goals import CONDITIONS, ERROR, MAX_BUDGET, SHARE
from nnsim.game.levels.groups import Grouping
from nnsim.game.levels.level import ALWAYS_UNLOCKED, UNLOCKABLE, Level
from nnsim.game.settings import DATA_SETTINGS, Settings
from nnsim.game.snapshot import Snapshot
from nnsim.messages import _

# A label, and the most characters.
TEXTS = {
    "title": (_("Title"), 60),
    "brief": (_("Briefing"), 400),
    "hint": (_("Hint"), 400),
    "debrief": (_("Debrief"), 400),
    "predict": (_("Predict"), 200),
    "explain": (_("Explain"), 200),
    "answer": (_("Answer"), 400),
}
ABOUT_OVERFITTING = {"max_gap", "max_test_loss"}
ON_NEW_POINTS = {"min_test_accuracy", "max_test_error", "min_test_r2"}
STEP_STOPS = (10, 20, 30, 50, 100, 150, 200, 300, 500, 1000, 2000, 5000)
ENDLESS = MAX_BUDGET + 1


def stops(key: str, data: Data) -> tuple[float, ...]:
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


@dataclass
class Draft:
    """What the maker has no control for stays as `base` has it."""

    setup: Snapshot
    typed: dict[str, str]  # of all drafts. It is kept with the preferences, and outlives the game.
    base: Level | None = None
    start: dict[str, Any] = field(default_factory=dict)  # changes to the setup's settings
    unlocked: set[str] = field(default_factory=lambda: {"hidden", "learning_rate"})
    goals: list[dict[str, float]] = field(default_factory=list)  # the maker edits each one's first
    budget: int = 1000  # steps; 0 is a level with no training
    wants_end: bool | None = None  # None until the teacher has said
    most_changes: int = 0  # 0 is no limit
    story: str = ""
    group_by: int | None = None  # an input's place, once one is chosen
    has_par: bool = False
    usual_hint: str = ""

    @classmethod
    def of(cls, level: Level, typed: dict[str, str]) -> "Draft":
        level = with_own_translation(level)
        return cls(
            Snapshot.start(level.settings, level.data),
            typed,
            level,
            unlocked=set(level.unlocked),
            goals=[*map(dict, level.goals)],
            budget=int(level.budgets.get("max_steps", ENDLESS)) * level.training,
            wants_end=level.judges_at_end,
            most_changes=int(level.budgets.get("max_changes", 0)),
            story=level.story,
            has_par=bool(level.par),
        )

    def move_to(self, setup: Snapshot) -> None:
        """Keeps whatever still makes sense with another setup."""
        self.setup, self.start = setup, {}
        keys = self.conditions
        first = self.middle(keys[0]) if setup.data.target else 0.9
        self.goals = [goal for goal in self.goals if goal.keys() <= {*keys}] or [{keys[0]: first}]
        self.story *= len(setup.data.axes) > 1
        self.unlocked &= set(self.offered)
        self.unlocked |= set() if len(setup.data.train) else {"draw"}

    def _place(self, key: str) -> str:
        return f"{self.base.key}/{key}" if self.base else key

    def _words(self, key: str) -> str:
        """As it was last typed; or else as the base has it."""
        base, given = self.base, self.usual_hint * (key == "hint")
        if base:
            given = (*base.hints, "")[0] if key == "hint" else vars(base)[key]
        return self.typed.get(self._place(key), given)

    def text(self, key: str) -> str:
        return str(self.setup.data.say(self._words(key)))

    def set_text(self, key: str, text: str) -> None:
        if text != self.text(key):  # or the other languages would be lost for nothing
            self.typed[self._place(key)] = text

    def forget_texts(self) -> None:
        for key in TEXTS:
            self.typed.pop(self._place(key), None)

    @property
    def usual_title(self) -> str:
        return str(_("{data} challenge", data=str(self.setup.data.shown_title)[:40])).strip()

    @property
    def offered(self) -> list[str]:
        """The controls that have an effect on this data."""
        data, barred = self.setup.data, ALWAYS_UNLOCKED | {"pixels"}
        barred |= {"ignored"} if len(data.axes) <= 2 else {"features"}
        barred |= set() if data.can_be_drawn_on else {"draw", "erase", "features"}
        barred |= set() if data.origin == "shape" else {"points"}
        if base := self.base:
            is_special = base.course or data.is_of_pictures
            barred = frozenset(UNLOCKABLE if is_special else barred) - base.unlocked
        return [name for name in UNLOCKABLE if name not in barred]

    @property
    def conditions(self) -> list[str]:
        data = self.setup.data
        return [
            key
            for key, c in CONDITIONS.items()
            if c.suits(data) and (len(data.test) or not c.needs_test)
            if key != "min_worst_group" or len(data.train) + len(data.test) > 1
        ]

    def middle(self, key: str) -> float:
        all_stops = stops(key, self.setup.data)
        return all_stops[len(all_stops) // 2]

    @property
    def keys(self) -> set[str]:
        return {key for goal in self.goals for key in goal}

    @property
    def can_judge_at_end(self) -> bool:
        return 0 < self.budget < ENDLESS and "max_steps" not in self.keys

    @property
    def judges_at_end(self) -> bool:
        """A network does well on new points for a while before it overfits. That must not win."""
        has_penalty = self.unlocked & {"l1", "l2"} and self.keys & ON_NEW_POINTS
        is_usual = bool(self.keys & ABOUT_OVERFITTING or has_penalty)
        return self.can_judge_at_end and (is_usual if self.wants_end is None else self.wants_end)

    @property
    def grouping(self) -> Grouping | None:
        data, given = self.setup.data, self.base.grouping if self.base else None
        if "min_worst_group" not in self.keys or (given and self.group_by is None):
            return given
        return Grouping.halving(data, (self.group_by or 0) % len(data.inputs))

    @property
    def settings(self) -> Settings:
        return self.setup.after(Change(self.start)).settings

    @property
    def level(self) -> Level:
        """It has a solution only if it plays just as its base does."""
        data = self.setup.data
        unused = () if data.origin == "shape" or self.base else DATA_SETTINGS
        settings = replace(self.settings, **{name: getattr(Settings, name) for name in unused})
        base = self.base or Level("", settings, data, ())
        limits = {"max_steps": self.budget % ENDLESS, "max_changes": self.most_changes}
        hints = (self._words("hint"), *base.hints[1:])
        level = replace(
            base,
            data=data,
            title=self._words("title") or self.usual_title,
            brief=self._words("brief"),
            hints=tuple(filter(None, hints)),
            debrief=self._words("debrief"),
            predict=self._words("predict"),
            explain=self._words("explain"),
            answer=self._words("answer"),
            settings=settings,
            goals=tuple(self.goals),
            unlocked=frozenset(self.unlocked),
            budgets={
                key: limit
                for key, limit in {**base.budgets, **limits}.items()
                if limit or key not in limits
            },
            judges_at_end=self.judges_at_end,
            grouping=self.grouping,
            story=self.story,
            training=self.budget > 0,
        )
        is_same = self.base and level.fingerprint == base.fingerprint
        is_solved = is_same and self.has_par == bool(base.par)
        return level if is_solved else replace(level, solution=None, par={})
