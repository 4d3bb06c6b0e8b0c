"""Says in words what a player or a solution changed, for a teacher to read."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from nnsim.game.commands import Change, SetWeights
from nnsim.game.levels import goals
from nnsim.game.levels.doodles import unlike
from nnsim.game.levels.level import ALWAYS_UNLOCKED, Level, Move
from nnsim.game.levels.trail import Trail
from nnsim.game.names import feature_name
from nnsim.game.settings import SPECS, Settings, shown
from nnsim.game.snapshot import Snapshot
from nnsim.messages import NO_TEXT, Text, _, joined, plural, verbatim

BY_HAND = _("Weights were set by hand.")
MOST_LATER = 8


def _value(settings: Settings, name: str, value: Any) -> Text:
    if name == "features":
        return joined(map(feature_name, value), ", ")
    if name == "ignored":
        names = enumerate(settings.architecture.features, 1)
        return verbatim(", ".join(each for number, each in names if number not in value))
    return shown(name, value)


def settings_in_words(settings: Settings, values: Mapping[str, Any]) -> Text:
    return joined(
        _("{name}: {value}.", name=SPECS[name].label, value=_value(settings, name, value))
        for name, value in values.items()
    )


def _counts(added: int, erased: int, pixels: int, off: int) -> Text:
    sentences = (
        plural("{count} example was added.", "{count} examples were added.", added),
        plural("{count} example was erased.", "{count} examples were erased.", erased),
        plural("{count} pixel was flipped.", "{count} pixels were flipped.", pixels),
        plural("{count} neuron was switched off.", "{count} neurons were switched off.", off),
    )
    return joined(each for each in sentences if each.count)


def _later(settings: Settings, moves: list[tuple[int, Mapping[str, Any]]]) -> Text:
    text = _("At step {step:,}: {what}")
    told = [text.of(step=step, what=settings_in_words(settings, each)) for step, each in moves]
    return joined([*told[:MOST_LATER], verbatim("…") if told[MOST_LATER:] else NO_TEXT])


def changes_in_words(level: Level, end: Snapshot, trail: Trail | None) -> Text:
    """How a player's setup differs from the level's, and what they changed in mid-training."""
    own, deeds = level.settings, trail.deeds if trail else ()
    differences = end.settings.differences(own)
    names = [name for name in SPECS if name in differences and name not in ALWAYS_UNLOCKED]
    changed = (
        _(
            "{name}: {old} → {new}.",
            name=SPECS[name].label,
            old=_value(own, name, getattr(own, name)),
            new=_value(own, name, differences[name]),
        )
        for name in names
        if name not in ("weights", "frozen")
    )
    added = erased = pixels = 0
    if "pixels" in level.unlocked:
        pixels = int(unlike(end.data.train.xy, level.data.train.xy).sum())
    elif end.data is not level.data and "points" not in names:
        now, given = (
            Counter(map(bytes, d.train.xy.round(3) + 0.0)) for d in (end.data, level.data)
        )
        added, erased = (now - given).total(), (given - now).total()
    was_dragged = any(isinstance(deed.command, SetWeights) for deed in deeds)
    is_by_hand = "weights" in level.unlocked and ("weights" in names or was_dragged)
    later: dict[int, dict[str, Any]] = {}
    for spent, command, _gesture in deeds:
        if spent and isinstance(command, Change) and command.values:
            later.setdefault(spent, {}).update(command.values)
    parts = [
        *changed,
        BY_HAND if is_by_hand else NO_TEXT,
        _counts(added, erased, pixels, len(end.network.architecture.switched_off)),
        _later(own, list(later.items())),
    ]
    return joined(parts) or _("Nothing was changed.")


def solution_in_words(level: Level) -> Text:
    first, *later = moves = level.solution or (Move(),)
    values = {name: value for name, value in first.settings.items() if name != "weights"}
    is_by_hand = any(move.set_weights or "weights" in move.settings for move in moves)
    counts = zip(
        *((len(m.draw), len(m.erase), len(m.set_pixels), len(m.switch_off)) for m in moves),
        strict=True,
    )
    parts = [
        settings_in_words(level.settings, values),
        BY_HAND if is_by_hand else NO_TEXT,
        _counts(*map(sum, counts)),
        _later(level.settings, [(move.step, move.settings) for move in later if move.settings]),
    ]
    return joined(parts) or _("Nothing was changed.")


def scores_in_words(level: Level, measures: goals.Measures) -> Text:
    keys = dict.fromkeys(key for goal in level.goals for key in goal)
    shown = ((goals.CONDITIONS[key], measures[key]) for key in keys)
    text = _("{name}: {value}.")
    scores = joined(
        text.of(name=c.label, value=c.show(value)) for c, value in shown if not c.is_count
    )
    if level.training and not level.course and not level.judges_at_end:  # the picture moves on
        return _("It won at step {step:,.0f}. {scores}", step=measures["max_steps"], scores=scores)
    return scores
