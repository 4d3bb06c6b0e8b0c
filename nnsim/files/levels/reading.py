"""Makes a level from its file, or says everything that is wrong with it."""

from dataclasses import replace
from typing import Any

from nnsim.core.heads import Task
from nnsim.core.network import Neuron, Weight
from nnsim.core.pictures import SIDE
from nnsim.core.points import Points
from nnsim.files.levels.contradictions import contradictions
from nnsim.files.levels.level_data import Tables, doodles_in, level_data, unseen_points
from nnsim.files.levels.schema import GroupsSection, LevelFile
from nnsim.files.levels.translations import translations_in
from nnsim.files.toml import parse_toml
from nnsim.files.validation import given, mistakes_in, points_for, validate
from nnsim.game.data import Data
from nnsim.game.kinds import did_you_mean, quoted
from nnsim.game.levels.doodles import sketched
from nnsim.game.levels.groups import Grouping, judged
from nnsim.game.levels.level import USUALLY_UNLOCKED, Course, Level, Move
from nnsim.game.own_words import name_key
from nnsim.game.settings import DATA_SETTINGS, SPECS, Settings
from nnsim.messages import Text, _, headed, joined, text_of, verbatim

FOLLOW_THE_SHAPE = ("weights", "frozen", "ignored")


def parse_level(name: str, content: bytes, tables: Tables, encoding: str = "") -> Level:
    file = validate(name, LevelFile, parse_toml(name, content, encoding))
    mistakes: list[Text] = []
    values = _values(file)
    plain = Settings(**{key: value for key, value in values.items() if key in DATA_SETTINGS})
    data = level_data(file, plain, tables, mistakes)
    data = data and replace(data, translations=translations_in(file))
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
        fits_output=rules.pop("fit_output", False),
        budgets=rules,
        grouping=_grouping(file.groups, data, mistakes) if file.groups and data else None,
        par=given(file.par),
        story=file.story,
        lesson=file.lesson,
        secret_limits=file.secret_limits,
        course=Course(**dict(file.course)) if file.course else None,
        doodles=doodles_in(file),
        unseen=unseen_points(file, data, mistakes) if data else None,
        brief=file.brief,
        hints=tuple(file.hints),
        debrief=file.debrief,
        predict=file.predict,
        explain=file.explain,
        answer=file.answer,
        chapter=file.chapter,
        solution=file.solution
        and tuple(
            _move(each, settings.task, mistakes) for each in [file.solution, *file.solution.then]
        ),
    )
    if level.uses("min_worst_group") and not file.groups:
        mistakes.append(_('groups: min_worst_group needs this section, with by = "an input".'))
    mistakes += contradictions(level, has_data=data is not None)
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
        return replace(plain, **{k: v for k, v in values.items() if k not in FOLLOW_THE_SHAPE})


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
        sketches = [[*sketched(strokes).tolist(), label] for label, strokes in section.sketch]
        drawn = points_for(task, section.draw + sketches, is_on_plane=True)
    except ValueError as problem:
        mistakes.append(headed("solution.draw", text_of(problem)))
    return Move(
        step=getattr(section, "step", 0),
        settings={key: value for key, value in given(section).items() if key in SPECS},
        erase=tuple(section.erase),
        draw=drawn,
        set_weights={Weight(a - 1, b - 1, c - 1): value for a, b, c, value in section.set_weights},
        switch_off=tuple(Neuron(layer - 1, row - 1) for layer, row in section.switch_off),
        set_pixels={(down - 1) * SIDE + x - 1: ink for x, down, ink in section.set_pixels},
    )
