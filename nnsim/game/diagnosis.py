"""Says what is going wrong with training, when the numbers show it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from nnsim.game.commands import Change, Command, change, new_weights
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.importance import giveaway
from nnsim.game.kinds import MAX_NEURONS
from nnsim.game.settings import RATES, shown
from nnsim.messages import NO_TEXT, Text, _, joined, plural


@dataclass(frozen=True)
class Diagnosis:
    name: str
    text: Text
    remedy_label: Text = NO_TEXT
    remedy: Command | None = None


def diagnose(experiment: Experiment) -> Diagnosis | None:
    if experiment.diverged:
        return _blown_up(experiment)
    labels, album = experiment.data.train.labels, experiment.data.album
    if album and not (album.can_be_learned and len(labels)):
        return None
    if not len(labels):
        return Diagnosis("empty", _("There is nothing to learn yet. Draw some points that differ."))
    if labels.min() == labels.max():
        text = _("All the points match, so guessing is easy. Add some that differ.")
        return Diagnosis("one class", text)
    if experiment.step < 30:
        return _given_away(experiment.data)
    # The first drawings that are held out are too few, and too lopsided, to judge by.
    by_test = () if album and len(experiment.data.test) < 15 else (_overfitting, _only_guessing)
    for check in (_oscillating, _dead_relus, _vanishing, *by_test, _stuck):
        if found := check(experiment):
            return found
    return _given_away(experiment.data)


@lru_cache(maxsize=1)
def _given_away(data: Data) -> Diagnosis | None:
    return Diagnosis("given away", text) if (text := giveaway(data)) else None


def _lower_rate(rate: float, times: float) -> float:
    return max((stop for stop in RATES if stop <= rate / times), default=RATES[0])


def _blown_up(experiment: Experiment) -> Diagnosis:
    settings = experiment.settings
    highest = 1 if settings.optimizer == "sgd" and settings.task.classes else 0.1
    values: dict[str, object] = {
        "learning_rate": _lower_rate(min(settings.learning_rate, highest), 10)
    }
    cause = _("Each step overshot further than the last.")
    if settings.learning_rate * settings.l2 >= 2:
        cause = _("Here rate × L2 is 2 or more, so the penalty overshoots.")
        values = {"learning_rate": _lower_rate(1 / settings.l2, 3)}
    elif experiment.step == 0 and (settings.start_weights == "large" or settings.weights):
        cause, values = _("The starting weights are too large."), {"start_weights": "normal"}
    text = joined([_("Training blew up after step {step:,}.", step=experiment.step), cause])
    return Diagnosis("blown up", text, _("Restart gently"), Change(values, restart=True))


def _losses(experiment: Experiment) -> list[float]:
    marks = experiment.timeline.marks
    return [mark.loss for mark in marks if mark.step <= experiment.step and mark.loss is not None]


def _is_struggling(experiment: Experiment) -> bool:
    # Real measurements have a scatter that no network can explain.
    is_measured = experiment.data.origin == "table" and experiment.data.target
    return experiment.accuracy < (0.2 if is_measured else 0.9)


def _oscillating(experiment: Experiment) -> Diagnosis | None:
    losses = np.array(_losses(experiment)[-21:])
    jump = 0.25 if experiment.settings.batch_size else 0.03
    if np.count_nonzero(np.diff(losses) > jump * losses[:-1] + 0.01) < 5:
        return None
    lower = change(learning_rate=_lower_rate(experiment.settings.learning_rate, 3))
    text = _("The loss is bouncing: the steps are too big.")
    return Diagnosis("oscillating", text, _("Lower the rate"), lower)


def _dead_relus(experiment: Experiment) -> Diagnosis | None:
    if experiment.settings.activation != "relu" or not _is_struggling(experiment):
        return None
    sums = [layer.sums for layer in experiment.scored_pass.layers[:-1]]
    dead = [int((layer.max(axis=1) <= 0).sum()) for layer in sums]
    if not any(3 * count >= len(layer) for count, layer in zip(dead, sums, strict=True)):
        return None
    text = plural(
        "A dead ReLU: {count} never fires, so it cannot learn.",
        "Dead ReLUs: {count} never fire, so they cannot learn.",
        sum(dead),
    )
    return Diagnosis("dead relus", text, _("Use leaky relu"), change(activation="leaky_relu"))


def _is_flat(experiment: Experiment) -> bool:
    losses = _losses(experiment)
    earlier = losses[2 * len(losses) // 3]
    return experiment.step >= 120 and _is_struggling(experiment) and losses[-1] > 0.98 * earlier


def blame_by_layer(experiment: Experiment) -> tuple[float, ...]:
    """The mean size of δ in each hidden layer."""
    points = experiment.scored_pass
    with np.errstate(all="ignore"):
        points.forward()
        points.backward()
    sizes = (np.abs(layer.deltas).sum() / max(layer.deltas.size, 1) for layer in points.layers[:-1])
    return tuple(float(np.nan_to_num(size)) for size in sizes)


def _vanishing(experiment: Experiment) -> Diagnosis | None:
    settings = experiment.settings
    if len(settings.hidden) < 3 or settings.activation != "sigmoid" or not _is_flat(experiment):
        return None
    if experiment.trace().gradient_sizes()[0] > 0.001:
        return None
    text = _("Vanishing gradients: the first layer hardly hears the error.")
    return Diagnosis("vanishing", text, _("Use tanh"), Change({"activation": "tanh"}, restart=True))


def _overfitting(experiment: Experiment) -> Diagnosis | None:
    train, test = experiment.scores()
    if train.quality is None or test.quality is None or test.loss is None:
        return None
    best = min(mark.test_loss or test.loss for mark in experiment.timeline.marks)
    if train.quality - test.quality < 0.08 or test.loss < 1.25 * best:
        return None
    text = _("Overfitting: it memorises its points, and slips on new ones.")
    stronger = change(l2=min(1.0, max(0.01, 3 * experiment.settings.l2)))
    return Diagnosis("overfitting", text, _("Add L2"), stronger)


def _only_guessing(experiment: Experiment) -> Diagnosis | None:
    """With one class far commoner than the other, a high score can mean nothing."""
    data, test, baseline = (
        experiment.data,
        experiment.scores()[1],
        experiment.data.baselines[1] or 0,
    )
    if test.error is not None and test.error > baseline and experiment.accuracy > 0.2:
        return Diagnosis(
            "only guessing", _("On new points, always guessing the average does as well.")
        )
    if test.accuracy is None or baseline < 0.75 or test.accuracy > baseline:
        return None
    name = data.class_name(int(data.usual_answer), 20)
    text = _(
        'This is no better than always guessing "{name}", which scores {baseline:.1%}.',
        name=name,
        baseline=baseline,
    )
    return Diagnosis("only guessing", text)


def _stuck(experiment: Experiment) -> Diagnosis | None:
    if not _is_flat(experiment):
        return None
    settings, hidden = experiment.settings, experiment.settings.hidden
    remedy: Command
    if settings.frozen:
        why, label = _("The loss is stuck: some weights are frozen."), _("Thaw them")
        remedy = change(frozen=())
    elif not hidden:
        why, label, remedy = (
            _("The loss is stuck: one line is not enough."),
            _("Add a layer"),
            change(hidden=(4,)),
        )
    elif settings.activation == "linear":
        why, label, remedy = (
            _("The loss is stuck: linear layers cannot bend."),
            _("Use tanh"),
            change(activation="tanh"),
        )
    elif max(settings.l1, settings.l2) >= 0.03:
        why, label = _("The loss is stuck: the penalty crushes the weights."), _("No penalty")
        remedy = Change({"l1": 0, "l2": 0}, restart=True)
    elif settings.start_weights != "normal":
        why, label = (
            _(
                "The loss is stuck. Its starting weights were: {size}.",
                size=shown("start_weights", settings.start_weights),
            ),
            _("Start normally"),
        )
        remedy = change(start_weights="normal")
    elif settings.learning_rate < 0.06 and settings.optimizer == "sgd":
        why, label, remedy = (
            _("The loss is stuck: the steps are tiny."),
            _("Raise the rate"),
            change(learning_rate=0.3),
        )
    elif min(hidden) < MAX_NEURONS:
        why, label = _("The loss is stuck: it may need more neurons."), _("Add neurons")
        remedy = change(hidden=tuple(min(size + 2, MAX_NEURONS) for size in hidden))
    else:
        why, label, remedy = (
            _("The loss is stuck: this start is unlucky."),
            _("New weights"),
            new_weights(settings),
        )
    return Diagnosis("stuck", why, label, remedy)
