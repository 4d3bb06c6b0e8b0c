"""Makes a level from its file, or says everything that is wrong with it."""

from dataclasses import replace
from typing import Any

from nnsim.core.heads import Task
from nnsim.core.network import Neuron, Weight
from nnsim.core.points import Points
from nnsim.files.levels.level_data import Tables, level_data
from nnsim.files.levels.schema import GroupsSection, LevelFile
from nnsim.files.problems import at
from nnsim.files.toml import parse_toml
from nnsim.files.validation import given, mistakes_in, points_for, validate
from nnsim.game.data import Data
from nnsim.game.kinds import did_you_mean, quoted
from nnsim.game.levels import goals
from nnsim.game.levels.groups import Grouping, judged
from nnsim.game.levels.level import ALWAYS_UNLOCKED, USUALLY_UNLOCKED, Level, Move
from nnsim.game.names import name_key
from nnsim.game.settings import DATA_SETTINGS, SPECS, Settings
from nnsim.messages import Text, _, joined, text_of, verbatim


def parse_level(name: str, content: bytes, tables: Tables, encoding: str = "") -> Level:
    file = validate(name, LevelFile, parse_toml(name, content, encoding))
    mistakes: list[Text] = []
    values = _values(file)
    plain = Settings(**{key: value for key, value in values.items() if key in DATA_SETTINGS})
    data = level_data(file, plain, tables, mistakes)
    settings = _settings(plain.for_task(data.task) if data else plain, values, mistakes)
    rules = given(file.rules)
    unlocked = rules.pop("unlocked", USUALLY_UNLOCKED)
    level = Level(
        id=file.id,
        title=file.title,
        settings=settings,
        data=data or Data.from_shape(replace(settings, points=1)),
        goals=tuple(given(section) for section in (file.goal, *file.stars)),
        unlocked=frozenset(unlocked),
        training=rules.pop("training", True),
        judges_at_end=rules.pop("judge", "any") == "end",
        budgets=rules,
        grouping=_grouping(file.groups, data, mistakes) if file.groups and data else None,
        par=given(file.par),
        story=file.story,
        brief=file.brief,
        hints=tuple(file.hints),
        debrief=file.debrief,
        chapter=file.chapter,
        solution=file.solution
        and tuple(
            _move(each, settings.task, mistakes) for each in [file.solution, *file.solution.then]
        ),
    )
    if level.uses("min_worst_group") and not file.groups:
        mistakes.append(_('groups: min_worst_group needs this section, with by = "an input".'))
    mistakes += _contradictions(level, has_data=data is not None)
    if mistakes:
        raise mistakes_in(name, mistakes)
    return level


def _values(file: LevelFile) -> dict[str, Any]:
    of_data = given(file.data).items()
    renamed = {"data_seed" if key == "seed" else key: v for key, v in of_data if key in SPECS}
    return given(file.start) | renamed


def _settings(plain: Settings, values: dict[str, Any], mistakes: list[Text]) -> Settings:
    try:
        return replace(plain, **values)
    except ValueError as problem:
        mistakes.append(joined([verbatim("start"), text_of(problem)], "."))
        return replace(plain, **{k: v for k, v in values.items() if k not in ("weights", "frozen")})


def _grouping(section: GroupsSection, data: Data, mistakes: list[Text]) -> Grouping | None:
    names = [input.heading for input in data.inputs]
    wanted = (i for i, name in enumerate(names) if name_key(name) == name_key(section.by))
    if (index := next(wanted, None)) is None:
        text = _("groups.by: {name} is none of the inputs. {advice}")
        mistakes.append(text.of(name=quoted(section.by), advice=did_you_mean(section.by, names)))
        return None
    grouping = Grouping(index, tuple(sorted(set(section.at))))
    if bool(data.inputs[index].words) == bool(section.at):
        mistakes.append(_("groups.at: Numbers need cuts, such as at = [0], and words take none."))
        return None
    if len(set(grouping.of(data, judged(data)).tolist())) < 2:
        mistakes.append(_("groups: All the points that are judged fall in one group."))
    return grouping


def _move(section: Any, task: Task, mistakes: list[Text]) -> Move:
    """The file counts layers, neurons and inputs from 1."""
    drawn = Points()
    try:
        drawn = points_for(task, section.draw, is_on_plane=True)
    except ValueError as problem:
        mistakes.append(at("solution.draw", text_of(problem)))
    return Move(
        step=getattr(section, "step", 0),
        settings={key: value for key, value in given(section).items() if key in SPECS},
        erase=tuple(section.erase),
        draw=drawn,
        set_weights={Weight(a - 1, b - 1, c - 1): value for a, b, c, value in section.set_weights},
        switch_off=tuple(Neuron(layer - 1, row - 1) for layer, row in section.switch_off),
    )


def _contradictions(level: Level, has_data: bool) -> list[Text]:
    mistakes = []
    for index, goal in enumerate(level.goals):
        place = f"stars[{index}]" if index else "goal"
        if not goal:
            mistakes.append(
                _(
                    "{place}: It needs a condition. Allowed: {names}.",
                    place=place,
                    names=", ".join(goals.CONDITIONS),
                )
            )
        mistakes += [
            (
                _(
                    "{place}.{key}: This data has no test points. Add data.test, or use "
                    "min_train_accuracy or max_train_error.",
                    place=place,
                    key=key,
                )
            )
            for key in goal
            if goals.CONDITIONS[key].needs_test and has_data and not len(level.data.test)
        ]
        suited = ", ".join(key for key, each in goals.CONDITIONS.items() if each.suits(level.data))
        text = _("{place}.{key}: This is for another kind of answer. Allowed: {names}.")
        unsuited = (key for key in goal if has_data and not goals.CONDITIONS[key].suits(level.data))
        mistakes += [text.of(place=place, key=key, names=suited) for key in unsuited]
    if not level.data.can_be_drawn_on and level.unlocked & {"draw", "erase"}:
        mistakes.append(_("rules.unlocked: Points with these inputs cannot be drawn or erased."))
    if has_data and not len(level.data.train) and "draw" not in level.unlocked:
        mistakes.append(_('data: There are no training points, so rules.unlocked needs "draw".'))
    sizes = goals.sizes(level.settings, 0)
    for key in goals.unmet({k: v for k, v in level.budgets.items() if k in sizes}, sizes):
        mistakes.append(_("rules.{key}: The starting network is over this limit already.", key=key))
    if level.training and level.budgets.get("max_steps") == 0:
        mistakes.append(_("rules.max_steps: For a level with no steps, write training = false."))
    if level.judges_at_end and not (level.training and "max_steps" in level.budgets):
        mistakes.append(_('rules.judge: "end" needs training, and a budget in rules.max_steps.'))
    elif level.judges_at_end and any("max_steps" in each for each in (*level.goals, level.par)):
        mistakes.append(_('rules.judge: With "end", all steps are used. No goal can limit them.'))
    if level.story and len(level.data.axes) < 2:
        mistakes.append(_("story: Its pictures need two inputs."))
    steps = [move.step for move in level.solution or ()]
    if steps != sorted(steps):
        mistakes.append(_("solution.then: The steps must be in order."))
    used = {
        c for move in level.solution or () for command in move.commands() for c in command.controls
    }
    for control in sorted(used - level.unlocked - ALWAYS_UNLOCKED):
        mistakes.append(
            _(
                "solution.{control}: Players cannot change this. Add it to rules.unlocked.",
                control=control,
            )
        )
    return mistakes
