"""A level's conditions in words, each with a live meter."""

from dataclasses import dataclass

from nnsim.game.levels.goals import CONDITIONS, holds, in_words
from nnsim.game.levels.level import Level
from nnsim.messages import Text, _, plural, verbatim
from nnsim.ui import theme
from nnsim.ui.labels import Label, OneLine, meter, stars
from nnsim.ui.layout import AtLeast, Node, Row, Share, Stack, Unseen, Wide
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON

# For a count that a level keeps secret, so as not to give its answer away.
FEW = {
    "max_neurons": _("Use few hidden neurons. The limit is a secret."),
    "max_weights": _("Use few weights. Each wire and each bias is one."),
    "max_features": _("Use few inputs. The limit is a secret."),
    "max_added_points": _("Add few examples. The limit is a secret."),
}


@dataclass(frozen=True)
class GoalProps:
    level: Level
    measures: tuple[tuple[str, float | None], ...]
    stars: int
    has_secrets: bool


def goal_lines(props: GoalProps) -> list[Node]:
    level, measures, lines, secrets = props.level, dict(props.measures), [], set[str]()
    for star, goal in enumerate(level.goals, 1):
        for key, limit in goal.items():
            words, shown = _words(level, key, limit), [limit]
            if props.has_secrets and star > 1 and key in FEW:
                words, shown = (
                    _("Use as few as can do the job.") if key in secrets else FEW[key],
                    [],
                )
                secrets.add(key)
            lines.append(_line(star, props.stars >= star, key, measures.get(key), words, *shown))
    for key, limit in level.budgets.items():
        if key == "max_steps" or all(key not in goal for goal in level.goals):
            lines.append(_line(0, False, key, measures.get(key), _rule(level, key, limit), limit))
    return lines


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


@panel
def _line(
    star: int,
    is_earned: bool,
    key: str,
    value: float | None,
    words: Text,
    limit: float | None = None,
) -> Node:
    """A star's condition, or a rule if `star` is 0. A secret one has no limit."""
    condition, colour, share = CONDITIONS[key], theme.DIM, 0.0
    if limit is not None and value is not None:
        # A count fills up as it is spent; a score fills up as it nears its target.
        fills = key.startswith("min") or condition.is_count
        share = value / max(limit, 1e-9) if fills else limit / max(value, 1e-9)
        met, unmet = (
            (theme.POSITIVE, theme.WRONG) if condition.is_count else (theme.GOOD, theme.LOSS)
        )
        colour = (met if holds(key, limit, {key: value}) else unmet) if star else colour
    rule = Label(_("Rule"), colour=theme.DIM, align="centre")
    sign = Stack(Unseen(rule), stars(17, star * is_earned, star)) if star else rule
    shown = verbatim(condition.show(value))
    row = Row(
        AtLeast(sign, 58),
        Share(Label(words, colour=theme.TEXT if star else theme.DIM)),
        Wide(Node() if limit is None else meter(share, colour), 110),
        OneLine(shown, BUTTON, colour, "right", (verbatim("100.0%"), shown)),
    )
    return AtLeast(row, 0, 24)
