"""Playing a level's solution, and recording one from a player's win."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from nnsim.core.network import all_weights
from nnsim.core.slices import Slice
from nnsim.game.commands import SetWeights, Switch
from nnsim.game.experiment import Experiment
from nnsim.game.jobs import Job, finished
from nnsim.game.kinds import MAX_WEIGHT
from nnsim.game.levels.attempt import Attempt
from nnsim.game.levels.level import Level, Move
from nnsim.game.levels.referee import Outcome
from nnsim.game.rules import Rules
from nnsim.game.snapshot import Snapshot
from nnsim.messages import NO_TEXT, Text, _, joined, plural, text_of

STEPS_WITHOUT_BUDGET = 5000
PINPOINT = 0.00001  # an eraser that takes only the point that it is on


def make_move(experiment: Experiment, move: Move) -> None:
    """Raises ValueError if the level or the network does not allow it."""
    for command in move.commands():
        shape = experiment.network.architecture
        if isinstance(command, Switch) and not shape.has_hidden(command.neuron):
            raise ValueError(_("switch_off: It can name only hidden neurons that the network has."))
        if isinstance(command, SetWeights) and not all(map(shape.has, command.values)):
            raise ValueError(_("set_weights: It names a weight that the network does not have."))
        if refusal := experiment.apply(command):
            raise ValueError(refusal)


def _train_to(experiment: Experiment, step: int) -> Job[None]:
    # A run also ends early at `stop_at`.
    while experiment.step < step and experiment.run(
        min(step - experiment.step, experiment.stretch)
    ):
        yield experiment.step


def play(level: Level, moves: Sequence[Move] = ()) -> Outcome:
    return finished(played(level, moves)).finish()


def fault_in_solution(level: Level) -> Job[tuple[int, Text]]:
    """The stars that the level's solution earns, and what is wrong if that is not all of them."""
    try:
        attempt = yield from played(level, level.solution or ())
    except ValueError as problem:
        return 0, text_of(problem)
    stars, wanted = attempt.stars, len(level.goals)
    why = joined(
        [
            plural(
                "It earns {stars} of {count} star.",
                "It earns {stars} of {count} stars.",
                wanted,
                stars=stars,
            ),
            attempt.shortfall(),
        ]
    )
    return stars, why if stars < wanted else NO_TEXT


def played(level: Level, moves: Sequence[Move]) -> Job[Attempt]:
    """Makes the moves and presses Start, under the rules that a player has."""
    attempt = Attempt(level)
    for move in moves:
        yield from _train_to(attempt.experiment, move.step)
        if not attempt.is_over:
            make_move(attempt.experiment, move)
            attempt.judge()
    attempt.judge()
    last_move = moves[-1].step if moves else 0
    yield from _train_to(
        attempt.experiment, int(level.budgets.get("max_steps", last_move + STEPS_WITHOUT_BUDGET))
    )
    attempt.finish()
    return attempt


def record(attempt: Attempt) -> Job[tuple[Move, ...]]:
    """The moves that lead straight to the attempt's best moment, without its detours."""
    level, best = attempt.level, attempt.finish().snapshot
    edits = [point.snapshot for point in attempt.experiment.timeline.checkpoints if point.is_edit]
    rules = Rules()
    rules.keeps_test = True
    shadow = Experiment(level.settings, level.data, rules)
    moves: list[Move] = []
    for target in [*(edit for edit in edits if edit.step < best.step), best]:
        yield from _train_to(shadow, target.step)
        move = _catch_up(shadow, target)
        if move.commands() or not moves:
            moves.append(move)
    return tuple(moves)


def _catch_up(shadow: Experiment, target: Snapshot) -> Move:
    """Makes `shadow` like `target`, and returns the move that did it."""
    settings = target.settings.differences(shadow.settings)
    settings.pop("weights", None)  # they follow a change of size by themselves, or are set below
    settings.pop("frozen", None)  # so do these, unless the player has changed them
    make_move(shadow, Move(settings=settings))
    if shadow.settings.frozen != target.settings.frozen:
        settings["frozen"] = target.settings.frozen
        make_move(shadow, Move(settings={"frozen": target.settings.frozen}))
    wanted = target.data.train.rows()
    gone = Counter(shadow.data.train.rows()) - Counter(wanted)
    data = shadow.data
    spots = Slice.central(len(data.axes)).flat(data.train.alike(list(gone)), len(data.class_names))
    erase = tuple((x, y, PINPOINT) for x, y in spots.xy.tolist())
    make_move(shadow, Move(erase=erase))
    new = Counter(wanted) - Counter(shadow.data.train.rows())
    now, then = shadow.network, target.network
    rest = Move(
        draw=data.train.alike(list(new.elements())),
        set_weights={
            w: min(max(round(then[w], 4), -MAX_WEIGHT), MAX_WEIGHT)
            for w in all_weights(now.architecture)
            if abs(then[w] - now[w]) > 0.004
        },
        switch_off=tuple(sorted(now.architecture.switched_off ^ then.architecture.switched_off)),
    )
    make_move(shadow, rest)
    return replace(rest, step=target.step, settings=settings, erase=erase)
