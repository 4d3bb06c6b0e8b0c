"""The maths, against references that share no code with it."""

import math
import subprocess
import sys
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.datasets import SHAPES, sample_shape
from nnsim.core.features import FEATURES
from nnsim.core.network import Architecture, Network, Neuron
from nnsim.core.points import EXTENT, Points
from nnsim.core.propagation import Pass
from nnsim.core.trainer import Method, Trainer
from nnsim.game.experiment import Experiment
from nnsim.game.presets import try_this
from nnsim.game.settings import Settings

PLAIN = {
    "tanh": math.tanh,
    "relu": lambda z: max(z, 0),
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)),
    "leaky_relu": lambda z: z if z > 0 else 0.1 * z,
    "silu": lambda z: z / (1 + math.exp(-z)),
    "linear": lambda z: z,
}
REAL_SHAPES = [name for name in SHAPES if name != "blank"]


def moons(count=30):
    return sample_shape("moons", count, 0.2, np.random.default_rng(0))


def plain_objective(network, points, method):
    """Loss plus penalty, one number at a time."""
    shape, total = network.architecture, 0
    for x, y, label in points.rows():
        inputs = {
            "x": x,
            "y": y,
            "x2": x**2,
            "y2": y**2,
            "xy": x * y,
            "sin_x": math.sin(x),
            "sin_y": math.sin(y),
        }
        values = [inputs[name] for name in shape.features]
        for index, layer in enumerate(network.layers):
            sums = [
                sum(w * v for w, v in zip(row, [*values, 1], strict=True)) for row in layer.tolist()
            ]
            values = [
                PLAIN[shape.activation](z) * ((index, row) not in shape.switched_off)
                for row, z in enumerate(sums)
            ]
        total += math.log1p(math.exp(-sums[0] if label else sums[0]))
    weights = np.hstack([layer[:, :-1].ravel() for layer in network.layers])
    return total / len(points) + method.l1 * abs(weights).sum() + method.l2 * (weights**2).sum() / 2


def assert_gradient_is_right(architecture, method, seed=1):
    network, points = Network.random(architecture, seed, dtype=np.float64), moons(6)
    trainer = Trainer(network, points, method)
    trainer.whole.forward()
    gradient = trainer.penalise(trainer.whole.backward())
    for index, value in enumerate(network.parameters.copy()):
        ends = []
        for nudge in (1e-6, -1e-6):
            network.parameters[index] = value + nudge
            ends.append(plain_objective(network, points, method))
        network.parameters[index] = value
        assert gradient[index] == pytest.approx((ends[0] - ends[1]) / 2e-6, abs=1e-6)


def test_the_worked_step():
    start = [0.6, -0.4, 0.1, -0.3, 0.8, -0.2, 0.9, -0.5, 0.1]
    network = Network(Architecture(hidden=(2,)), start, np.float64)
    trainer = Trainer(network, Points.from_rows([1, 0.5, 1]), Method(learning_rate=0.5))
    step = trainer.whole
    step.forward()
    assert step.layers[0].sums.ravel().round(4).tolist() == [0.5, -0.1]
    assert step.layers[0].outputs.ravel().round(4).tolist() == [0.4621, -0.0997]
    assert np.round([step.logits.item(), step.probabilities().item(), step.loss()], 4).tolist() == [
        0.5657,
        0.6378,
        0.4498,
    ]
    gradient = step.backward()
    assert gradient.round(4).tolist() == [
        -0.2564,
        -0.1282,
        -0.2564,
        0.1793,
        0.0897,
        0.1793,
        -0.1674,
        0.0361,
        -0.3622,
    ]
    trainer.update(gradient)
    assert network.parameters.round(4).tolist() == [
        0.7282,
        -0.3359,
        0.2282,
        -0.3897,
        0.7552,
        -0.2897,
        0.9837,
        -0.5181,
        0.2811,
    ]
    step.forward()
    assert (round(step.probabilities().item(), 4), round(step.loss(), 4)) == (0.7464, 0.2925)


@pytest.mark.parametrize("hidden", [(), (3,), (4, 2), (2, 3, 1, 3, 2, 3)])
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_gradients_match_finite_differences(activation, hidden):
    assert_gradient_is_right(Architecture(hidden=hidden, activation=activation), Method())


@given(
    st.sets(st.sampled_from(list(FEATURES)), min_size=1),
    st.sampled_from([0, 0.03]),
    st.sampled_from([0, 0.5]),
    st.sets(st.sampled_from([Neuron(0, 0), Neuron(0, 2), Neuron(1, 1)])),
    st.integers(0, 99),
)
def test_gradients_with_features_penalties_and_neurons_off(features, l1, l2, off, seed):
    architecture = Architecture(tuple(sorted(features)), (3, 2), "sigmoid", frozenset(off))
    assert_gradient_is_right(architecture, Method(l1=l1, l2=l2), seed)


@pytest.mark.parametrize("l2", [0, 0.01])
@pytest.mark.parametrize("activation", ["tanh", "relu", "sigmoid"])
@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
def test_a_run_matches_scikit_learn(optimizer, activation, l2):
    points, rate = moons(), 0.01 if optimizer == "adam" else 0.1
    network = Network.random(
        Architecture(hidden=(5, 3), activation=activation), 2, dtype=np.float64
    )
    peer = pytest.importorskip("sklearn.neural_network").MLPClassifier(
        (5, 3),
        activation.replace("sigmoid", "logistic"),
        solver="adam" if optimizer == "adam" else "sgd",
        alpha=l2 * len(points),
        learning_rate_init=rate,
        momentum=0.9 * (optimizer == "momentum"),
        nesterovs_momentum=False,
        max_iter=1,
        warm_start=True,
        shuffle=False,
        n_iter_no_change=999,
    )
    with warnings.catch_warnings(action="ignore"):
        peer.fit(points.xy, points.labels)
        peer.coefs_ = [layer[:, :-1].T.copy() for layer in network.layers]
        peer.intercepts_ = [layer[:, -1].copy() for layer in network.layers]
        peer.set_params(max_iter=60).fit(points.xy, points.labels)
    Trainer(network, points, Method(rate, optimizer=optimizer, l2=l2)).run(60)
    # scikit-learn's Adam adds its epsilon at another point than the paper does.
    tolerance = 2e-3 if optimizer == "adam" else 1e-9
    for layer, weights, biases in zip(network.layers, peer.coefs_, peer.intercepts_, strict=True):
        assert layer == pytest.approx(np.column_stack([weights.T, biases]), abs=tolerance)


def test_adam_follows_the_paper():
    network = Network.random(Architecture(), 1, dtype=np.float64)
    reference = Pass(network.copy(), moons())
    mean = square = 0
    for step in range(1, 41):
        reference.forward()
        gradient = reference.backward()
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        size = np.sqrt(square / (1 - 0.999**step)) + 1e-8
        reference.network.parameters -= 0.03 * mean / (1 - 0.9**step) / size
    Trainer(network, moons(), Method(0.03, optimizer="adam")).run(40)
    assert network.parameters == pytest.approx(reference.network.parameters, abs=1e-10)


@given(st.integers(1, 40), st.integers(1, 45))
def test_each_epoch_uses_every_point_once(count, size):
    points = moons(count)
    trainer = Trainer(Network.random(Architecture(), 1), points, Method(0.1, batch_size=size))
    for epoch in range(2):
        seen = []
        while trainer.epoch == epoch:
            batch = trainer.next_batch()
            assert batch.targets.size <= size
            seen += zip(batch.inputs[0].tolist(), batch.targets[0].tolist(), strict=True)
            trainer.run(1)
        assert sorted(seen) == sorted(
            zip(points.xy[:, 0].astype("f").tolist(), points.labels.tolist(), strict=True)
        )


def test_a_confident_mistake_has_a_finite_loss():
    step = Pass(
        Network(Architecture(hidden=()), [0, 0, 5000]), Points.from_rows([[0, 0, 0], [0, 0, 1]])
    )
    step.forward()
    assert step.losses().tolist() == [5000, 0]
    assert step.backward().tolist() == [0, 0, 0.5]


@given(
    st.sampled_from(REAL_SHAPES), st.integers(1, 300), st.floats(0, 1), st.integers(0, 2**32 - 1)
)
def test_shapes_are_seeded_balanced_and_on_the_plane(shape, count, noise, seed):
    first, second = (
        Experiment(Settings(shape, count, noise, data_seed=seed)).data for _ in range(2)
    )
    assert first.train.rows() == second.train.rows()
    assert (len(first.train), len(first.test)) == (count, 400)
    assert max(first.class_counts, default=0) - min(first.class_counts, default=0) <= 1
    assert abs(first.train.xy).max() <= EXTENT
    if len(first.axes) == 2:  # along one axis, two points can round to the same place
        assert not set(first.train.rows()) & set(first.test.rows())


def test_the_default_solves_xor_for_19_of_20_seeds():
    solved = 0
    for seed in range(20):
        experiment = Experiment(Settings(seed=seed, data_seed=seed))
        experiment.run(600)
        solved += experiment.scores()[1].accuracy >= 0.9
    assert solved >= 19


@pytest.mark.parametrize("shape", REAL_SHAPES)
def test_try_this_solves_its_shape(shape):
    experiment = Experiment(Settings(shape=shape, activation="linear", l2=3, start_weights="zero"))
    experiment.apply(try_this(shape))
    experiment.run(600)
    assert experiment.scores()[1].quality >= 0.93


@pytest.mark.processes
def test_the_trainer_needs_no_pygame():
    code = (
        "import sys, nnsim.game.experiment, nnsim.game.arcade.storm_bot, "
        "nnsim.game.arcade.race; sys.exit('pygame' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
