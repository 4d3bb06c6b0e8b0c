"""A level's own translations. Its file has them by key, and its data by the original words."""

from dataclasses import replace
from typing import Any

from nnsim.files.levels.schema import LevelFile
from nnsim.game.levels.level import Level
from nnsim.messages import Language

TEXTS = ("title", "chapter", "brief", "debrief", "predict", "explain", "answer")


def translations_in(file: LevelFile) -> dict[str, dict[str, str]]:
    found = {}
    for code, section in file.translations.items():
        texts = ((getattr(file, key), getattr(section, key)) for key in TEXTS)
        pairs = (*section.names, *texts, *zip(file.hints, section.hints, strict=False))
        found[code] = {words: other for words, other in pairs if words and other}
    return found


def _names(level: Level) -> list[str]:
    data = level.data
    axes = [*data.axes, *filter(None, [data.target])] if not data.is_of_pictures else []
    names = (name for axis in axes for name in (axis.name, axis.label))
    return list(dict.fromkeys([*data.class_names, *names]))


def translation_sections(level: Level) -> dict[str, Any]:
    """Words that have been changed since are no longer translated."""
    sections = {}
    for code, own in level.data.translations.items():
        section: dict[str, Any] = {
            key: own.get(getattr(level, key)) for key in TEXTS if key != "chapter"
        }
        hints = [own.get(hint, "") for hint in level.hints]
        section["hints"] = hints if any(hints) else None
        section["names"] = [(name, own[name]) for name in _names(level) if name in own]
        if section := {key: value for key, value in section.items() if value}:
            sections[code] = section
    return sections


def with_own_translation(level: Level) -> Level:
    """A campaign level as a teacher's own, which carries the language that is in use."""
    if not level.data.is_authored:
        return level
    words = [*(getattr(level, key) for key in TEXTS), *level.hints, *_names(level)]
    own = {each: other for each in words if (other := str(level.data.say(each))) != each}
    data = replace(level.data, is_authored=False, translations={Language.code: own})
    return replace(level, data=data)
