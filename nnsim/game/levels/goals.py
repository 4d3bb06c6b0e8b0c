"""The conditions that a goal can set, and the measurements that they are about."""

from collections.abc import Mapping
from dataclasses import dataclass

from nnsim.game.kinds import MAX_LAYERS, MAX_NEURONS, Number
from nnsim.game.scores import Score
from nnsim.game.settings import MAX_POINTS, Settings

MAX_BUDGET = 100_000  # steps
SHARE = Number(0, 1)
LOSS = Number(0, 100)


@dataclass(frozen=True)
class Condition:
    """Its key says whether it is a minimum or a maximum."""

    label: str
    sentence: str
    kind: Number
    needs_test: bool = False

    @property
    def is_count(self) -> bool:
        """Training on can never bring a count back down."""
        return self.kind.whole

    def show(self, value: float | None) -> str:
        if value is None:
            return "–"
        if self.kind is SHARE:
            value = min(value, 0.999) if value < 1 else value  # only all of them is 100%
            return f"{round(100 * value, 1):zg}%".replace("-", "−")
        return f"{value:,.0f}" if self.is_count else f"{value:.3f}".rstrip("0").rstrip(".")


CONDITIONS = {
    "min_test_accuracy": Condition("New points", "get {} of new points right", SHARE, True),
    "min_train_accuracy": Condition("Points right", "get {} of the training points right", SHARE),
    "max_loss": Condition("Loss", "bring the loss down to {}", LOSS),
    "max_test_loss": Condition("Test loss", "bring the loss on new points down to {}", LOSS, True),
    "max_gap": Condition("Gap", "keep new points within {} of the training score", SHARE, True),
    "max_steps": Condition("Steps", "use at most {} steps", Number(0, MAX_BUDGET, whole=True)),
    "max_neurons": Condition(
        "Neurons", "use at most {} hidden neurons", Number(0, MAX_LAYERS * MAX_NEURONS, whole=True)
    ),
    "max_layers": Condition(
        "Layers", "use at most {} hidden layers", Number(0, MAX_LAYERS, whole=True)
    ),
    "max_features": Condition("Inputs", "use at most {} inputs", Number(1, 7, whole=True)),
    "max_added_points": Condition(
        "Points added", "add at most {} points", Number(0, MAX_POINTS, whole=True)
    ),
}
ON_TRAINING_POINTS = {"min_train_accuracy", "max_loss", "max_gap"}
BUDGETS = ("max_steps", "max_neurons", "max_layers", "max_added_points")

Goal = Mapping[str, float]  # a condition's key, and its limit
Measures = dict[str, float | None]  # a condition's key, and how things stand


def sizes(settings: Settings, added_points: int) -> Measures:
    return {
        "max_neurons": sum(settings.hidden),
        "max_layers": len(settings.hidden),
        "max_features": len(settings.features),
        "max_added_points": added_points,
    }


def measure(
    settings: Settings, scores: tuple[Score, Score], steps: int, added_points: int
) -> Measures:
    train, test = scores
    gap = (
        None if train.accuracy is None or test.accuracy is None else train.accuracy - test.accuracy
    )
    return sizes(settings, added_points) | {
        "min_test_accuracy": test.accuracy,
        "min_train_accuracy": train.accuracy,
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


def in_words(goal: Goal) -> str:
    parts = []
    for key, limit in goal.items():
        part = CONDITIONS[key].sentence.format(CONDITIONS[key].show(limit))
        parts.append(part.removesuffix("s") if CONDITIONS[key].is_count and limit == 1 else part)
    sentence = ", and ".join(parts)
    return sentence[0].upper() + sentence[1:] + "."


def shortfall(goal: Goal, measures: Measures) -> str:
    return " ".join(
        f"{CONDITIONS[key].label}: {CONDITIONS[key].show(measures[key])}, but it needs "
        f"{CONDITIONS[key].show(goal[key])} or {'more' if key.startswith('min') else 'less'}."
        for key in unmet(goal, measures)
    )
