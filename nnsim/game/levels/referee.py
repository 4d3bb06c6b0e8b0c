"""The one rule for stars. The game, `check` and `grade` all ask it."""

from dataclasses import dataclass, field, replace

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.network import Network
from nnsim.core.points import Points
from nnsim.core.propagation import Pass
from nnsim.core.streams import Stream, random_stream
from nnsim.game.data import Data, sample_training
from nnsim.game.levels import goals, groups
from nnsim.game.levels.changes import changes_in
from nnsim.game.levels.doodles import are_new, unlike
from nnsim.game.levels.goals import Measures
from nnsim.game.levels.level import ALWAYS_UNLOCKED, Level
from nnsim.game.levels.trail import Trail
from nnsim.game.scores import Score
from nnsim.game.settings import Settings
from nnsim.game.snapshot import Snapshot, grown
from nnsim.messages import NO_TEXT, Text, _

# How much better than its random start a network must be: in either of these.
LOSS_FALL, ACCURACY_RISE = 0.1, 0.05

ROUNDING, ROUNDINGS = 1e-5, 12  # a hundred times that of one sum; and how many are tried
DEALS_AFRESH = {"hidden", "features", "ignored", "activation", "seed", "start_weights"}

NO_POINTS = _("There were no points to learn from.")
UNTOUCHED = _("The network is still as it started.")
LUCK = _("Lucky random weights earn nothing. Train them, or improve them by hand.")
TOO_EARLY = _("That would do for now, but this level is judged after all of its steps.")


@dataclass
class Outcome:
    stars: int
    measures: Measures
    snapshot: Snapshot
    objection: Text = NO_TEXT  # why it has no stars, though the figures would earn some
    weakest: dict[str, Text] = field(default_factory=dict)  # the worst class and group
    by_group: tuple[tuple[Text, float], ...] = ()  # the accuracy of each that a goal is about
    trail: Trail | None = None  # how it was reached,
    spent: int = 0  # and all the steps that were run on the way


class Referee:
    def __init__(self, level: Level) -> None:
        self.level = level
        self._given = set(level.data.train.rows())
        self._counted: tuple[Data, Points, int] = (level.data, level.data.train, 0)
        self._groups: tuple[Points | None, Array] = (None, np.zeros(0, int))

    def judge(
        self, moment: Snapshot, steps: int, scores: tuple[Score, Score], changes: int = 0
    ) -> Outcome:
        """`steps` counts all that were run, and `changes` any that the moment no longer shows."""
        points = self._count(moment)[0]
        train, test = scores
        if points is not moment.data.train:
            train = Score.of(Pass(moment.network, points), moment.data.unit)
        measures = goals.measure((train, test), steps) | self._sizes(moment, changes)
        judged = (moment.data.test, test) if len(moment.data.test) else (points, train)
        weakest, by_group = {}, list[tuple[Text, float]]()
        for key in filter(self.level.uses, ("min_worst_class", "min_worst_group")):
            by_group += (found := self._by_group(key, *judged))
            name, measures[key] = min(found, key=lambda pair: pair[1], default=(NO_TEXT, None))
            label = goals.CONDITIONS[key].label
            weakest[key] = _("{what}, “{name}”", what=label, name=name) if found else label
        stars = goals.stars_for(self.level.goals, measures)
        objection = self._unearned(moment, steps, points, train) if stars else NO_TEXT
        return Outcome(
            0 if objection else stars, measures, moment, objection, weakest, tuple(by_group)
        )

    def stars_within_rounding(self, outcome: Outcome) -> int:
        """The most that another computer could have given this network.

        A win is often on the very step at which a point crosses the border, or a loss its limit.
        """
        moment, best = outcome.snapshot, outcome.stars
        steps, changes = (int(outcome.measures[key] or 0) for key in ("max_steps", "max_changes"))
        random = random_stream(Stream.EFFECTS)
        for _try in range(0 if outcome.objection is UNTOUCHED else ROUNDINGS):
            network = moment.network.copy()
            network.parameters *= 1 + random.normal(0, ROUNDING, len(network.parameters))
            points, unit = (moment.data.train, moment.data.test), moment.data.unit
            train, test = (Score.of(Pass(network, each), unit) for each in points)
            again = self.judge(replace(moment, network=network), steps, (train, test), changes)
            best = max(best, again.stars)
        return best

    def over_budget(self, moment: Snapshot, steps: int = 0, changes: int = 0) -> list[str]:
        return goals.unmet(self.level.budgets, self._sizes(moment, changes) | {"max_steps": steps})

    def _sizes(self, moment: Snapshot, changes: int) -> Measures:
        if self.level.uses("max_changes"):
            changes = max(changes, len(changes_in(self.level, moment)))
        sizes = goals.sizes(moment.settings, self._count(moment)[1], changes)
        first, ignored = moment.network.layers[0], moment.settings.ignored
        is_heeded = [first[:, number - 1].any() for number in ignored]  # set by hand, after all
        return sizes | {
            "max_features": (sizes["max_features"] or 0) + int(sum(is_heeded)),
            "max_examples": len(moment.data.train),
            "max_pixels": self._pixels_changed(moment),
        }

    def _pixels_changed(self, moment: Snapshot) -> int:
        if "pixels" not in self.level.unlocked:
            return 0
        return int(unlike(moment.data.train.xy, self.level.data.train.xy).sum())

    def _by_group(self, key: str, points: Points, score: Score) -> list[tuple[Text, float]]:
        data, grouping, members = self.level.data, self.level.grouping, points.labels
        names = [data.class_name(label, 30) for label in range(len(data.class_names))]
        if grouping and key == "min_worst_group":
            if self._groups[0] is not points:
                self._groups = points, grouping.of(data, points)
            members, names = self._groups[1], grouping.names(data)
        return [(names[at], share) for at, share in groups.accuracies(members, score).items()]

    def broken_locks(self, moment: Snapshot) -> list[str]:
        changed = set(moment.settings.differences(self.level.settings)) - {"weights"}
        changed |= {"switch_off"} if moment.network.architecture.switched_off else set()
        if {"hidden", "features"} & changed:  # frozen parts follow these by themselves
            changed.discard("frozen")
        changed |= {"frozen"} if self.moves_frozen(moment) else set()
        if "pixels" in self.level.unlocked:  # there the network itself is the puzzle
            is_own = _same(moment.network, self.level.settings.starting_network())
            changed |= set() if is_own else {"weights"}
        return sorted(changed - self.level.unlocked - ALWAYS_UNLOCKED)

    def moves_frozen(self, moment: Snapshot) -> bool:
        """Whether a weight that the level has frozen for good is not as it was dealt."""
        own, now = self.level.settings, moment.settings
        if not own.frozen or "frozen" in self.level.unlocked:
            return False
        if DEALS_AFRESH & set(now.differences(own)):
            return False  # it may have been dealt afresh
        start = own.starting_network()
        return any(abs(moment.network[w] - start[w]) > 1e-5 for w in own.method.frozen)

    def _count(self, moment: Snapshot) -> tuple[Points, int]:
        """The points that goals on training points are about, and how many the player added."""
        if self._counted[0] is not moment.data:
            self._counted = (moment.data, *self._own_and_added(moment.settings, moment.data))
        return self._counted[1:]

    def _own_and_added(self, settings: Settings, data: Data) -> tuple[Points, int]:
        """Erasing, adding or asking for fewer points cannot make a level easier.

        Only a point that the level labelled wrongly on purpose stops counting when it is erased.
        """
        level = self.level
        if "pixels" in level.unlocked:
            return data.train, 0
        if data.is_of_pictures:
            given_pictures = level.data.train
            return given_pictures or data.train, int(are_new(data.train, given_pictures).sum())
        rows = data.train.rows()
        own, given, source = level.data.train, self._given, level.settings
        if level.data.origin == "shape":
            if settings.points != source.points:
                resampled = Data.from_shape(settings).train
                given = given | set(resampled.rows())
                if settings.points > source.points:
                    own, source = resampled, settings
            kept, own_rows = set(rows), own.rows()
            cleaned = [index for index in sample_training(source)[1] if own_rows[index] not in kept]
            own = own[np.delete(np.arange(len(own)), cleaned)]
        return own if len(own) else data.train, sum(row not in given for row in rows)

    def _unearned(self, moment: Snapshot, steps: int, points: Points, score: Score) -> Text:
        """Stars are for doing the task, and never for the weights that one was dealt."""
        if not len(moment.data.train):
            return NO_POINTS
        if self.level.judges_at_end and steps < self.level.budgets["max_steps"]:
            return TOO_EARLY
        start = self.level.settings.starting_network()
        if self._pixels_changed(moment):
            return NO_TEXT
        if _same(moment.network, start):
            return UNTOUCHED
        if moment.dealt is None and self.level.settings.weights:
            return NO_TEXT
        source = replace(moment.dealt or moment.settings, weights=())
        dealt = source.for_task(moment.settings.task).starting_network()
        if steps and _same(dealt, start):  # the level's own start is no one's luck
            return NO_TEXT
        # Changing the size or the activation of random weights only makes other random ones.
        draws = [dealt]
        if len(dealt.layers) == len(moment.network.layers):
            reshaped = grown(dealt, moment.settings).parameters
            draws.append(Network(moment.network.architecture, reshaped))
        is_better = (_is_better(score, Score.of(Pass(draw, points))) for draw in draws)
        return NO_TEXT if all(is_better) else LUCK


def _is_better(now: Score, before: Score) -> bool:
    has_fallen = (now.loss or 0) < (1 - LOSS_FALL) * (before.loss or 0)
    return has_fallen or (now.quality or 0) >= (before.quality or 0) + ACCURACY_RISE


def _same(first: Network, second: Network) -> bool:
    return first.architecture == second.architecture and np.array_equal(
        first.parameters, second.parameters
    )
