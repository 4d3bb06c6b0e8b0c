"""How a training went: as JSON, and in words."""

from typing import Any

from nnsim.cli import printable
from nnsim.game.data import Extent
from nnsim.game.diagnosis import diagnose
from nnsim.game.experiment import Experiment
from nnsim.game.importance import Shuffling, giveaway
from nnsim.game.inputs import Input
from nnsim.game.scores import Score
from nnsim.messages import Text, _, local

PLACES = (_("on {count:,} training points"), _("on {count:,} test points"))


def _scores(experiment: Experiment) -> tuple[Score, Score]:
    """On every training point, where the window makes do with a sample of pictures."""
    return Score.of(experiment.trainer.whole, experiment.data.unit), experiment.scores()[1]


def report(experiment: Experiment) -> dict[str, Any]:
    (train, test), data = _scores(experiment), experiment.data
    layers = [layer.astype(float) for layer in experiment.network.layers]
    rows = [data.train.rows(), data.test.rows()]
    if target := data.target:  # so that the layers give the number in the file's units
        layers[-1] *= target.unit
        layers[-1][:, -1] += target.centre
        rows = [[(*row[:-1], target.value(row[-1])) for row in each] for each in rows]
    return {
        "steps": experiment.step,
        "diverged": experiment.diverged,
        "loss": train.loss,
        "train_accuracy": train.accuracy,
        "test_accuracy": test.accuracy,
        "train_error": train.error,
        "test_error": test.error,
        "test_r2": test.r2,
        "layers": [
            {"weights": layer[:, :-1].tolist(), "biases": layer[:, -1].tolist()} for layer in layers
        ],
        "train_points": rows[0],
        "test_points": rows[1],
        "classes": dict(zip(data.class_names, data.class_counts, strict=True)),
        "skipped_rows": data.skipped_rows,
        "inputs": data.tally and list(map(_described, data.tally.inputs, data.inputs)),
        "baseline": None if target else data.baselines[1],
        "baseline_error": data.baselines[1] if target else None,
    }


def _described(extent: Extent, input: Input) -> dict[str, Any]:
    return {"name": extent.name, "words": input.words} if input.words else extent._asdict()


def summary(experiment: Experiment, notes: list[str]) -> str:
    (train, test), data = _scores(experiment), experiment.data
    sizes = "-".join(map(str, experiment.network.architecture.sizes))
    heading = _("A {sizes} {activation} network after {steps:,} steps:")
    lines: list[str | Text] = [
        f"{data.shown_title}: {data.description}",
        *notes,
        heading.of(sizes=sizes, activation=experiment.settings.activation, steps=experiment.step),
    ]
    figures = [_("loss {loss:.4g}", loss=train.loss)]
    for place, score, baseline in zip(PLACES, (train, test), data.baselines, strict=True):
        values = {"where": place.of(count=len(score.labels)), "baseline": baseline}
        if score.accuracy is not None:
            text = _("{score:.1%} right {where}; always guessing {name} would score {baseline:.1%}")
            usual = data.class_names[int(data.usual_answer)]
            figures.append(text.of(score=score.accuracy, name=usual, **values))
        elif score.error is not None:
            text = _(
                "off by {score:.4g} {where}; "
                "always guessing the average would be off by {baseline:.4g}"
            )
            figures.append(text.of(score=score.error, **values))
    if test.r2 is not None:
        figures.append(_("R² {score:.3f} on the test points", score=test.r2))
    lines += [f"  {each}" for each in figures]
    if len(data.inputs) > 2 and not data.album:
        shuffling = Shuffling(data)
        harms = [(shuffling.harm(experiment.network, i), e.name) for i, e in enumerate(data.inputs)]
        of_error = _("What shuffling one input adds to the error:")
        lines.append(of_error if data.target else _("What shuffling one input costs:"))
        form = ">z8.4g" if data.target else ">z8.1%"
        worst = sorted(harms, reverse=True)[:10]
        lines += [f"{local(format(harm, form))}  {name}" for harm, name in worst]
    diagnosis, warning = diagnose(experiment), giveaway(data)
    lines += dict.fromkeys(filter(None, [diagnosis.text if diagnosis else None, warning]))
    return "\n".join(map(printable, lines))
