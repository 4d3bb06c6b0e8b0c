"""A level's conditions in words, each with a live meter."""

from dataclasses import dataclass

from nnsim.game.levels.goals import CONDITIONS, holds
from nnsim.game.levels.level import Level
from nnsim.game.levels.task import demands
from nnsim.messages import Text, _, verbatim
from nnsim.ui import theme
from nnsim.ui.labels import Label, OneLine, meter, stars
from nnsim.ui.layout import AtLeast, Node, Row, Share, Stack, Unseen, Wide
from nnsim.ui.numbers import percent
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON


@dataclass(frozen=True)
class GoalProps:
    level: Level
    measures: tuple[tuple[str, float | None], ...]
    stars: int
    has_secrets: bool


def goal_lines(props: GoalProps) -> list[Node]:
    measures = dict(props.measures)
    return [
        _line(star, 0 < star <= props.stars, key, measures.get(key), words, limit)
        for star, key, words, limit in demands(props.level, props.has_secrets)
    ]


@panel
def _line(
    star: int,
    is_earned: bool,
    key: str,
    value: float | None,
    words: Text,
    limit: float | None,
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
        OneLine(shown, BUTTON, colour, "right", (verbatim(percent(1)), shown)),
    )
    return AtLeast(row, 0, 24)
