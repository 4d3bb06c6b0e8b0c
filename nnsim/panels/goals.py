"""Live meters for a level's conditions."""

from dataclasses import dataclass

from nnsim.game.levels.goals import CONDITIONS, holds
from nnsim.game.levels.level import Level
from nnsim.messages import Text, _, verbatim
from nnsim.ui import theme
from nnsim.ui.labels import OneLine, icon, meter, stars
from nnsim.ui.layout import AtLeast, Card, Column, FirstFit, Grow, Middle, Node, Row, Stack
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON

LIMIT = _("Limit")


@dataclass(frozen=True)
class GoalProps:
    level: Level
    measures: tuple[tuple[str, float | None], ...]
    stars: int


def _target(key: str, limit: float) -> Text:
    text = _("need {limit}") if key.startswith("min") else _("max {limit}")
    return text.of(limit=CONDITIONS[key].show(limit))


@panel
def goal_meters(props: GoalProps) -> Node:
    level, measures = props.level, dict(props.measures)
    lines = [(star, *pair) for star, goal in enumerate(level.goals, 1) for pair in goal.items()]
    lines += [(0, *pair) for pair in level.budgets.items()]
    labels = tuple(CONDITIONS[key].label for _star, key, _limit in lines)
    targets = tuple(_target(key, limit) for _star, key, limit in lines)
    rows = (
        Grow(_line(star, props.stars >= star, key, limit, measures[key], labels, targets))
        for star, key, limit in lines
    )
    return Card(Paged("goals", *rows, gap=0), 12, 6)


@panel
def _line(
    star: int,
    is_earned: bool,
    key: str,
    limit: float,
    value: float | None,
    labels: tuple[Text, ...],
    targets: tuple[Text, ...],
) -> Node:
    """A star's condition, or a limit if `star` is 0. Each column is as wide as its longest text."""
    condition, is_met = CONDITIONS[key], holds(key, limit, {key: value})
    colour = theme.GOOD if is_met else theme.WRONG if condition.is_count else theme.LOSS
    colour = colour if star else theme.DIM
    # A count fills up as it is spent; a score fills up as it nears its target.
    fills = key.startswith("min") or condition.is_count
    share = 0 if value is None else value / max(limit, 1e-9) if fills else limit / max(value, 1e-9)
    limit_label = OneLine(
        LIMIT if not star else verbatim(""), colour=theme.DIM, align="centre", like=(LIMIT,)
    )
    shown = verbatim(condition.show(value))
    name = (
        Stack(AtLeast(limit_label, 50), stars(15, star * is_earned, star)),
        OneLine(condition.label, like=labels),
    )
    figures = (
        Grow(meter(share, colour)),
        OneLine(shown, BUTTON, colour, "right", (verbatim("100.0%"), shown)),
        OneLine(_target(key, limit), colour=theme.DIM, like=targets),
        icon("tick", 14, colour) if star and is_met else AtLeast(Node(), 14),
    )
    two_lines = Middle(Column(Row(*name, gap=6), Row(*figures, gap=6), gap=-3))
    return FirstFit(Row(*name, *figures, gap=6), two_lines)
