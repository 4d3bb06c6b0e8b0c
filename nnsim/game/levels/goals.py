"""The conditions that a goal can set, and the measurements that they are about."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp

from nnsim.core.heads import MAX_INPUTS
from nnsim.core.pictures import PIXELS
from nnsim.game.data import Data
from nnsim.game.kinds import MAX_LAYERS, MAX_NEURONS, Number
from nnsim.game.scores import Score
from nnsim.game.settings import MAX_POINTS, Settings
from nnsim.messages import Text, _, joined, local, plural

MAX_BUDGET = 100_000  # steps
SHARE = Number(0, 1)
LOSS = Number(0, 100)
ERROR = Number(0, 1e100)


@dataclass(frozen=True)
class Condition:
    """Its key says whether it is a minimum or a maximum."""

    label: Text
    sentence: Text
    kind: Number
    needs_test: bool = False
    is_for_numbers: bool | None = None  # False if it is for classes, and None if for either
    needs_pictures: bool = False

    def suits(self, data: Data) -> bool:
        has_answer = self.is_for_numbers in (None, data.target is not None)
        return has_answer and (data.is_of_pictures or not self.needs_pictures)

    @property
    def is_count(self) -> bool:
        """Training on can never bring a count back down."""
        return self.kind.whole

    def show(self, value: float | None) -> str:
        if value is None:
            return "–"
        if self.kind is SHARE:
            value = min(value, 0.999) if value < 1 else value  # only all of them is 100%
            return local(f"{round(100 * value, 1):zg}%").replace("-", "−")
        if self.kind is ERROR and value:
            return local(f"{float(f'{value:.4g}'):,.12g}")
        return local(f"{value:,.0f}" if self.is_count else f"{value:.3f}".rstrip("0").rstrip("."))


def _whole(low: int, high: int) -> Number:
    return Number(low, high, whole=True)


CONDITIONS = {
    "min_test_accuracy": Condition(
        _("New examples"), _("Get {limit} of new examples right."), SHARE, True, False
    ),
    "min_train_accuracy": Condition(
        _("Examples right"), _("Get {limit} of these examples right."), SHARE, False, False
    ),
    "min_worst_class": Condition(
        _("Worst class"), _("Get {limit} of every class right."), SHARE, False, False
    ),
    "min_worst_group": Condition(
        _("Worst group"), _("Get {limit} of every group right."), SHARE, False, False
    ),
    "max_test_error": Condition(
        _("Average miss on new examples"),
        _("Get the average miss on new examples down to {limit}."),
        ERROR,
        True,
        True,
    ),
    "max_train_error": Condition(
        _("Average miss"),
        _("Get the average miss down to {limit}."),
        ERROR,
        False,
        True,
    ),
    "min_test_r2": Condition(
        _("Explained"), _("Explain {limit} of how new examples vary (R²)."), SHARE, True, True
    ),
    "min_fooled": Condition(
        _("Fooled"), _("Make it {limit} sure of the wrong answer."), SHARE, needs_pictures=True
    ),
    "max_loss": Condition(_("Loss"), _("Bring the loss down to {limit}."), LOSS),
    "max_test_loss": Condition(
        _("Test loss"), _("Bring the loss on new examples down to {limit}."), LOSS, True
    ),
    "max_gap": Condition(
        _("Gap"), _("Keep new examples within {limit} of the training score."), SHARE, True
    ),
    "max_steps": Condition(
        _("Steps"),
        plural("Use at most {limit} step.", "Use at most {limit} steps."),
        _whole(0, MAX_BUDGET),
    ),
    "max_neurons": Condition(
        _("Neurons"),
        plural("Use at most {limit} hidden neuron.", "Use at most {limit} hidden neurons."),
        _whole(0, MAX_LAYERS * MAX_NEURONS),
    ),
    "max_weights": Condition(
        _("Weights"),
        plural(
            "Use at most {limit} weight, counting biases.",
            "Use at most {limit} weights, counting biases.",
        ),
        _whole(1, 10_000),
    ),
    "max_layers": Condition(
        _("Layers"),
        plural("Use at most {limit} hidden layer.", "Use at most {limit} hidden layers."),
        _whole(0, MAX_LAYERS),
    ),
    "max_features": Condition(
        _("Inputs"),
        plural("Use at most {limit} input.", "Use at most {limit} inputs."),
        _whole(1, MAX_INPUTS),
    ),
    "max_added_points": Condition(
        _("Added"),
        plural("Add at most {limit} example.", "Add at most {limit} examples."),
        _whole(0, MAX_POINTS),
    ),
    "max_examples": Condition(
        _("Examples"),
        plural("Train on at most {limit} example.", "Train on at most {limit} examples."),
        _whole(1, MAX_POINTS),
    ),
    "max_changes": Condition(
        _("Changes"),
        plural("Change at most {limit} thing.", "Change at most {limit} things."),
        _whole(0, 1000),
    ),
    "max_pixels": Condition(
        _("Pixels"),
        plural("Change at most {limit} pixel.", "Change at most {limit} pixels."),
        _whole(1, PIXELS),
        needs_pictures=True,
    ),
}
ON_TRAINING_POINTS = {"min_train_accuracy", "max_train_error", "max_loss", "max_gap"}
BUDGETS = (
    "max_steps",
    "max_neurons",
    "max_weights",
    "max_layers",
    "max_added_points",
    "max_changes",
    "max_pixels",
)
COUNTS = tuple(key for key, condition in CONDITIONS.items() if condition.is_count)

Goal = Mapping[str, float]  # a condition's key, and its limit
Measures = dict[str, float | None]  # a condition's key, and how things stand


def sizes(settings: Settings, added_points: int, changes: int = 0) -> Measures:
    architecture = settings.architecture
    return {
        "max_weights": architecture.parameter_count,
        "max_changes": changes,
        "max_neurons": sum(settings.hidden),
        "max_layers": len(settings.hidden),
        "max_features": architecture.sizes[0] - len(settings.ignored),
        "max_added_points": added_points,
    }


def measure(scores: tuple[Score, Score], steps: int) -> Measures:
    train, test = scores
    gap = None if train.quality is None or test.quality is None else train.quality - test.quality
    return {
        "min_test_accuracy": test.accuracy,
        "min_train_accuracy": train.accuracy,
        "max_test_error": test.error,
        "max_train_error": train.error,
        "min_test_r2": test.r2,
        "min_fooled": None if train.loss is None else exp(-train.loss),
        "max_loss": train.loss,
        "max_test_loss": test.loss,
        "max_gap": gap,
        "max_steps": steps,
    }


def holds(key: str, limit: float, measures: Measures) -> bool:
    value = measures[key]
    if value is None:
        return False
    return value >= limit - 1e-9 if key.startswith("min") else value <= limit + 1e-9


def unmet(goal: Goal, measures: Measures) -> list[str]:
    return [key for key, limit in goal.items() if not holds(key, limit, measures)]


def stars_for(goals: tuple[Goal, ...], measures: Measures) -> int:
    """Each star needs the ones before it to hold at the same moment."""
    return next((index for index, goal in enumerate(goals) if unmet(goal, measures)), len(goals))


def in_words(goal: Goal) -> Text:
    return joined(
        CONDITIONS[key].sentence.counting(int(limit), limit=CONDITIONS[key].show(limit))
        for key, limit in goal.items()
    )


def shortfall(goal: Goal, measures: Measures, weakest: Mapping[str, Text]) -> Text:
    """`weakest` names the worst class and group, by their conditions."""
    too_low = _("{name}: {value}, but it needs {limit} or more.")
    too_high = _("{name}: {value}, but it needs {limit} or less.")
    return joined(
        (too_low if key.startswith("min") else too_high).of(
            name=weakest.get(key, CONDITIONS[key].label),
            value=CONDITIONS[key].show(measures[key]),
            limit=CONDITIONS[key].show(goal[key]),
        )
        for key in unmet(goal, measures)
    )
