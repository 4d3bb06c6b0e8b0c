"""A level's goals and rules, in the words that a player is given."""

from collections.abc import Iterator
from typing import NamedTuple

from nnsim.game.levels.goals import CONDITIONS, in_words
from nnsim.game.levels.level import Level
from nnsim.messages import Text, _, plural

# For a count that a level keeps secret, so as not to give its answer away.
FEW = {
    "max_neurons": _("Use few hidden neurons. The limit is a secret."),
    "max_weights": _("Use few weights. Each wire and each bias is one."),
    "max_features": _("Use few inputs. The limit is a secret."),
    "max_added_points": _("Add few examples. The limit is a secret."),
}


class Demand(NamedTuple):
    star: int  # 0 for a rule
    key: str
    words: Text
    limit: float | None  # None if it is a secret


def demands(level: Level, has_secrets: bool) -> Iterator[Demand]:
    secrets = set[str]()
    for star, goal in enumerate(level.goals, 1):
        for key, limit in goal.items():
            if has_secrets and star > 1 and key in FEW:
                again = _("Use as few as can do the job.")
                yield Demand(star, key, again if key in secrets else FEW[key], None)
                secrets.add(key)
            else:
                yield Demand(star, key, _words(level, key, limit), limit)
    for key, limit in level.budgets.items():
        if key == "max_steps" or all(key not in goal for goal in level.goals):
            yield Demand(0, key, _rule(level, key, limit), limit)


def _words(level: Level, key: str, limit: float) -> Text:
    if level.course and key == "max_steps":
        return plural("Take at most {count} stroke.", "Take at most {count} strokes.", int(limit))
    if level.course and key == "max_loss" and level.goals[0][key] == limit:
        return _("Land on the green: a loss of {limit} or less.", limit=CONDITIONS[key].show(limit))
    return in_words({key: limit})


def _rule(level: Level, key: str, limit: float) -> Text:
    if key == "max_steps" and level.judges_at_end:
        return _("It is judged after {limit:,.0f} steps of training.", limit=limit)
    if key == "max_steps" and not level.course:
        return _("Training stops after {limit:,.0f} steps.", limit=limit)
    return _words(level, key, limit)
