"""A level's conditions in words, each with a live meter."""

from dataclasses import dataclass

from nnsim.game.levels.goals import CONDITIONS, holds, in_words
from nnsim.game.levels.level import Level
from nnsim.messages import Text, _, verbatim
from nnsim.ui import theme
from nnsim.ui.labels import Label, OneLine, meter, stars
from nnsim.ui.layout import AtLeast, Node, Row, Share, Stack, Unseen, Wide
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON


@dataclass(frozen=True)
class GoalProps:
    level: Level
    measures: tuple[tuple[str, float | None], ...]
    stars: int


def goal_lines(props: GoalProps) -> list[Node]:
    level, measures = props.level, dict(props.measures)
    lines = [(star, *pair) for star, goal in enumerate(level.goals, 1) for pair in goal.items()]
    # A limit needs no line of its own beside a stricter one.
    lines += [
        (0, *pair) for pair in level.budgets.items() if all(pair[0] not in g for g in level.goals)
    ]
    return [
        _line(star, props.stars >= star, key, limit, measures.get(key), _words(level, key, limit))
        for star, key, limit in lines
    ]


def _words(level: Level, key: str, limit: float) -> Text:
    if key == "max_steps" and level.judges_at_end:
        return _("It is judged after step {limit:,.0f}.", limit=limit)
    if key == "max_loss" and level.course and level.goals[0][key] == limit:
        return _("Land on the green: a loss of {limit} or less.", limit=CONDITIONS[key].show(limit))
    return in_words({key: limit})


@panel
def _line(
    star: int, is_earned: bool, key: str, limit: float, value: float | None, words: Text
) -> Node:
    """A star's condition, or a limit if `star` is 0."""
    condition, is_met = CONDITIONS[key], holds(key, limit, {key: value})
    colour = theme.GOOD if is_met else theme.WRONG if condition.is_count else theme.LOSS
    colour = colour if star else theme.DIM
    # A count fills up as it is spent; a score fills up as it nears its target.
    fills = key.startswith("min") or condition.is_count
    share = 0 if value is None else value / max(limit, 1e-9) if fills else limit / max(value, 1e-9)
    rule = Label(_("Rule"), colour=theme.DIM, align="centre")
    sign = Stack(Unseen(rule), stars(17, star * is_earned, star)) if star else rule
    shown = verbatim(condition.show(value))
    row = Row(
        AtLeast(sign, 58),
        Share(Label(words, colour=theme.TEXT if star else theme.DIM)),
        Wide(meter(share, colour), 110),
        OneLine(shown, BUTTON, colour, "right", (verbatim("100.0%"), shown)),
    )
    return AtLeast(row, 0, 24)
