"""What a teacher should know about a level before pupils get it."""

from typing import NamedTuple

from nnsim.game.jobs import Job
from nnsim.game.levels.difficulty import measuring
from nnsim.game.levels.level import Level
from nnsim.game.levels.solutions import fault_in_solution
from nnsim.messages import NO_TEXT, Text, _, joined


class Report(NamedTuple):
    fault: Text = NO_TEXT  # why pupils may be unable to finish it
    remarks: tuple[Text, ...] = ()


def inspecting(level: Level) -> Job[Report]:
    fault = _("No one has shown that it can be won. Press Edit under My levels, and play it once.")
    if level.solution:
        _stars, why = yield from fault_in_solution(level)
        fault = joined([_("Its recorded solution no longer wins."), why]) if why else NO_TEXT
    unbriefed = _("It has no briefing, so pupils see the goal but no story.")
    warnings = (yield from measuring(level)).warnings
    return Report(fault, (*warnings, *[unbriefed] * (not level.brief)))
