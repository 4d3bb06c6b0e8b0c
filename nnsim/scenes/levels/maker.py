"""Makes a level from a sandbox, a table or another level, with no text editor."""

from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

from pygame import FRect

from nnsim.dialogs.links import link_answer
from nnsim.dialogs.waiting import Waiting
from nnsim.files.levels.packs import Entry
from nnsim.files.levels.writing import encode_exactly
from nnsim.game.jobs import Job
from nnsim.game.levels import goals
from nnsim.game.levels.goals import CONDITIONS
from nnsim.game.levels.level import Level
from nnsim.game.levels.suggestion import suggesting
from nnsim.game.settings import SPECS, Settings
from nnsim.game.snapshot import Snapshot
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, _, joined, local, verbatim
from nnsim.scenes.base import Scene, page
from nnsim.scenes.levels.draft import ENDLESS, STEP_STOPS, Draft, stops
from nnsim.scenes.levels.draft_dialogs import AskPupils, HowItStarts, MoreRules, text_row
from nnsim.scenes.levels.recording import Recording
from nnsim.storage.keeper import new_id
from nnsim.storage.outbox import Folder
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.destinations import ToDesk, ToOwnLevels, ToPackMaker, ToSandbox
from nnsim.ui.dialogs import OK, Answer, MessageBox
from nnsim.ui.effects import Call, Effect, Leave
from nnsim.ui.figures.plane import thumbnail
from nnsim.ui.labels import Label, OneLine, stars
from nnsim.ui.layout import (
    AtLeast,
    Card,
    Column,
    Grow,
    Node,
    Pad,
    Picture,
    Rest,
    Row,
    Share,
    Wide,
    flow,
    grid,
    halves,
)
from nnsim.ui.paging import Paged
from nnsim.ui.styles import BUTTON, HEADING, SECTION, Display
from nnsim.ui.widgets import Button, caption, slider, stepper

if TYPE_CHECKING:  # the table readers load on use
    from nnsim.files.tables.importing import TableImport

CONTROL_NAMES = {name: spec.label for name, spec in SPECS.items()} | {
    "seed": _("New weights"),
    "draw": _("Add points"),
    "erase": _("Erase points"),
    "switch_off": _("Switch neurons off"),
    "pixels": _("Pixels"),
}
FURTHER_GOALS = (("max_neurons", 6), ("max_steps", 200))


class LevelMaker(Scene):
    name = "level maker"
    draft: Draft

    @property
    def accepts_files(self) -> bool:
        return False

    def start_from(self, source: "Snapshot | TableImport | Entry", is_copy: bool) -> Effect:
        typed = self.services.preferences.level_draft
        self._replaces: Entry | None = None
        self._home: Effect = ToOwnLevels()
        self._untouched: Level | None = None  # None if the draft outlives this screen
        if isinstance(source, Entry):
            assert source.level
            self.draft, self._replaces = Draft.of(source.level, typed), None if is_copy else source
            self._untouched = Draft.of(source.level, {}).level
            self._note = _("Your changes go into a copy of your own.")
            if not is_copy:
                self._note = _(
                    "New words keep pupils' stars. New rules or goals start them afresh."
                )
        elif isinstance(source, Snapshot):
            self.draft = self.services.kept(Draft, lambda: Draft(source, typed))
            self.draft.move_to(source)
            self._home = ToSandbox()
            self._note = _("It starts from your sandbox's points and settings, untrained.")
        else:
            assert source.data
            self.draft, self._note = Draft(Snapshot.start(Settings(), source.data), typed), NO_TEXT
            self.draft.move_to(self.draft.setup)
            stop = Answer("stop", _("Stop"), Leave())
            return Waiting(_("Seeing what can be learned from it"), self._suggesting(), stop=stop)
        return None

    def _suggesting(self) -> Job[Effect]:
        draft = self.draft
        found = yield from suggesting(draft.setup.data)
        draft.setup, draft.goals, draft.budget = found.start, [found.goal], found.steps
        draft.usual_hint = str(_("It learns too slowly. Raise the Rate a little at a time."))
        self._note, self._untouched = found.note, draft.level
        return None

    def on_intent(self, intent: Intent) -> Effect:
        if intent is not Intent.BACK or not self._untouched:
            return super().on_intent(intent)
        saved_parts = attrgetter("fingerprint", "words", "answer", "story", "par")
        if saved_parts(self._untouched) == saved_parts(self.draft.level):
            return Leave()
        return MessageBox(
            _("Some work is not saved yet"),
            _("Your changes to this level are not in its file."),
            [
                Answer("discard", _("Discard them"), (Call(self.draft.forget_texts), Leave())),
                Answer("keep-editing", _("Keep editing")),
                Answer("save-the-level", _("Save the level"), Call(self._finish)),
            ],
        )

    def _save(self, level: Level) -> Effect:
        storage, old = self.services.storage, self._replaces
        level = replace(level, id=old.level.id if old and old.level else new_id())
        data = encode_exactly(level)
        if old:
            storage.retire_level(old.path)
        parcel = storage.outbox.send(Folder.LEVELS, level.title, ".toml", data)
        self.draft.forget_texts()
        if self.services.memory.get(Draft) is self.draft:
            del self.services.memory[Draft]
        if not parcel.where:
            return self._home, MessageBox(_("The level is waiting to be saved"), parcel.news)
        advice = _("It is under Teacher, My levels. To give it to pupils, put it in a pack.")
        pack = Answer("put-in-a-pack", _("Put it in a pack"), Call(self._pack, level))
        if level.key in self.services.preferences.pack_items:
            advice = _("A pack that you have shared has the old version. Save the pack again.")
            pack = pack._replace(label=_("Set work"))
        answers = [*link_answer(self.services.platform, level), pack, OK]
        return self._home, MessageBox(
            _("The level is saved"), joined([advice, verbatim(parcel.where)], "\n\n"), answers
        )

    def _pack(self, level: Level) -> Effect:
        items = self.services.preferences.pack_items
        items += {level.key} - set(items)
        return ToDesk(), ToPackMaker()

    def _finish(self) -> Effect:
        level = self.draft.level
        return self._save(level) if level.solution else Recording(self.draft, self._save).trial()

    def layout(self, screen: Screen) -> Node:
        draft = self.draft
        asks = bool(draft.text("predict") or draft.text("explain"))
        questions = Button(
            "questions", _("Questions"), AskPupils(draft), icon="tick" if asks else "plus"
        )
        start = Button("how-it-starts", _("How it starts"), HowItStarts(draft), icon="sliders")
        across = 3 if Display.text_size == 100 else 2
        words = Column(
            Row(Grow(Label(_("1. What players read"), SECTION)), questions),
            *(text_row(draft, key) for key in ("title", "brief", "hint", "debrief")),
            Pad(Row(Grow(Label(_("2. What they may change"), SECTION)), start), 0, 2),
            Rest(
                Paged(
                    "controls",
                    *grid([*map(self._switch, draft.offered)], across, 6).children,
                    gap=6,
                )
            ),
            gap=6,
        )
        both = halves(Card(words, 18, 12), Card(self._goal(), 18, 12), screen.upright)
        return page(_("Level maker"), Label(self._note, colour=theme.LOSS), both)

    def _switch(self, name: str) -> Node:
        is_on, toggle = name in self.draft.unlocked, Call(self._toggle, name)
        icon, tint = ("tick", theme.GOOD) if is_on else ("lock", theme.FAINT)
        return Button(
            f"unlock-{name}",
            CONTROL_NAMES[name],
            toggle,
            icon=icon,
            chosen=is_on,
            tint=tint,
            hint=SPECS[name].help if name in SPECS else NO_TEXT,
        )

    def _toggle(self, name: str) -> None:
        self.draft.unlocked ^= {name}

    def _set_budget(self, steps: float) -> None:
        self.draft.budget = int(steps)

    def _set_goal(self, index: int, key: str, limit: float) -> None:
        others = [each for goal in self.draft.goals[index : index + 1] for each in goal.items()][1:]
        self.draft.goals[index : index + 1] = [dict([(key, limit), *others]) | {key: limit}]

    def _turn_goal(self, index: int, way: int) -> Effect:
        keys, now = self.draft.conditions, next(iter(self.draft.goals[index]))
        key = keys[(keys.index(now) + way) % len(keys)]
        return Call(self._set_goal, index, key, self.draft.middle(key))

    def _further_goal(self, count: int) -> tuple[str, float]:
        """One that does not stand in the way of judging at the end."""
        key, limit = FURTHER_GOALS[count - 1]
        return (
            ("max_layers", 1) if key == "max_steps" and self.draft.judges_at_end else (key, limit)
        )

    def _remove_goal(self) -> None:
        self.draft.goals.pop()

    def _goal(self) -> Node:
        count, budget = len(self.draft.goals), self.draft.budget
        more = Call(self._set_goal, count, *self._further_goal(count)) if count < 3 else None
        fewer = Call(self._remove_goal) if count > 1 else None
        words = {0: _("no training"), ENDLESS: _("no limit")}
        shown = OneLine(words.get(budget, verbatim(local(f"{budget:,}"))), BUTTON)
        finish = _("4. Play it once to record the solution")
        if self.draft.base and self.draft.level.solution:
            finish = _("4. Save the level")
        return Column(
            Label(_("3. The goal"), SECTION),
            *map(self._star, range(count)),
            flow(
                [
                    Button("add-a-star", _("Add a star"), more, icon="plus"),
                    Button("remove-a-star", _("Remove a star"), fewer, icon="minus"),
                    Button("more-rules", _("More rules"), MoreRules(self.draft), icon="sliders"),
                ]
            ),
            Rest(Picture(self._draw_data)),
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
                    finish,
                    Call(self._finish),
                    primary=True,
                    style=HEADING,
                ),
                0,
                56,
            ),
        )

    def _draw_data(self, canvas: Canvas, room: FRect) -> None:
        if room.h > 110 and not self.draft.setup.data.is_of_pictures:
            thumbnail(self.draft.setup.data.train).draw(canvas, room)

    def _star(self, index: int) -> Node:
        goal, number = self.draft.goals[index], index + 1
        key, limit = next(iter(goal.items()))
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
            stops(key, self.draft.setup.data),
            limit,
            lambda new: Call(self._set_goal, index, key, new),
        )
        sentence = Label(goals.in_words(goal), colour=theme.DIM)
        controls = Column(Row(Share(which, 6), Share(amount, 5), gap=16), sentence, gap=2)
        return Row(Wide(stars(22, number, number), 76), Share(controls))
