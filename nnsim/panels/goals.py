"""Live meters for a level's conditions."""

from pygame import FRect

from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.goals import CONDITIONS, holds
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.layout import box, cut_left, cut_right, inset, rows
from nnsim.ui.widgets import meter, stars


def draw_goals(ui: Ui, rect: FRect, attempt: Attempt) -> None:
    level, measures = attempt.level, attempt.now().measures
    lines = [
        (star, key, limit)
        for star, goal in enumerate(level.goals, 1)
        for key, limit in goal.items()
    ]
    lines += [(0, key, limit) for key, limit in level.budgets.items()]
    ui.panel(rect)
    inside = inset(rect, 12, 6)
    inside = box(inside.center, inside.w, min(inside.h, 40 * len(lines)))
    size = min(theme.BODY, inside.h / len(lines))
    for row, (star, key, limit) in zip(rows(inside, len(lines), 0), lines, strict=True):
        condition, value, is_met = CONDITIONS[key], measures[key], holds(key, limit, measures)
        badge = cut_left(row, 52, 4)
        if star:
            stars(ui, badge.center, min(size, 15), star if attempt.stars >= star else 0, star)
        else:
            ui.text("Limit", badge, size, theme.DIM, "centre")
        ui.text(condition.label, cut_left(row, 92, 4), size)
        is_minimum = key.startswith("min")
        colour = (
            theme.DIM
            if not star
            else theme.GOOD
            if is_met
            else theme.WRONG
            if condition.is_count
            else theme.LOSS
        )
        if star and is_met:
            ui.icon("tick", (row.right - 7, row.centery), 14, colour)
        cut_right(row, 14, 4)
        target = f"{'need' if is_minimum else 'max'} {condition.show(limit)}"
        ui.text(target, cut_right(row, 74, 8), size, theme.DIM)
        ui.text(condition.show(value), cut_right(row, 48, 4), size, colour, "right", True)
        # A count fills up as it is spent; a score fills up as it nears its target.
        now = value or 0
        share = (
            now / max(limit, 1e-9) if is_minimum or condition.is_count else limit / max(now, 1e-9)
        )
        meter(ui, box(row.center, row.w, 8), 0 if value is None else share, colour)
