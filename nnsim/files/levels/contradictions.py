"""Where the sections of a level disagree with each other."""

from nnsim.game.levels import goals
from nnsim.game.levels.level import ALWAYS_UNLOCKED, Level
from nnsim.messages import Text, _

CLUBS = {"learning_rate", "optimizer"}  # all that leaves a golf course as it is
NEED_A_PLANE = {"features", "points", "weights", "ignored"}


def contradictions(level: Level, has_data: bool) -> list[Text]:
    mistakes = _in_kind_of_play(level) if has_data else []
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
    if not level.data.takes_examples and level.unlocked & {"draw", "erase"}:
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
    if level.story and (len(level.data.axes) < 2 or level.doodles):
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


def _in_kind_of_play(level: Level) -> list[Text]:
    """Golf, fences with a fitted output, and pictures each need certain rules."""
    mistakes, controls = [], level.unlocked - ALWAYS_UNLOCKED
    if level.course:
        has_hole = level.training and "max_loss" in level.goals[0] and not level.judges_at_end
        if len(level.free_weights) != 2:
            mistakes.append(_("course: start.frozen must leave exactly two weights free."))
        if not has_hole or controls - CLUBS or level.doodles:
            text = _("course: It needs goal.max_loss, and can unlock only {names}.")
            mistakes.append(text.of(names=", ".join(sorted(CLUBS))))
    if level.fits_output and (level.training or not level.settings.hidden):
        mistakes.append(_("rules.fit_output: It needs a hidden layer, and training = false."))
    if level.doodles and (barred := controls & NEED_A_PLANE):
        text = _("rules.unlocked: With pictures, it must be a list without {names}.")
        mistakes.append(text.of(names=", ".join(sorted(barred))))
    is_one_picture = level.doodles and len(level.data.train) == 1 and not level.training
    if "pixels" in controls and not (is_one_picture and controls == {"pixels"}):
        text = _('rules.unlocked: "pixels" stands alone, with one picture and training = false.')
        mistakes.append(text)
    return mistakes
