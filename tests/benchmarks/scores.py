"""How well the default settings learn, through the command line.

NNSIM_HANDWRITING names a folder of real digits, in ten folders from 0 to 9. NNSIM_PENGUINS names
the Palmer penguins as CSV. Neither is in the project; without them, their rows are left out.
"""

import csv
import io
import json
import os
import shutil
import warnings
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import numpy as np
from report import heading, judged, row
from sklearn import datasets
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from nnsim import cli

SEEDS, TRIALS = range(1, 6), 30


def nnsim(*arguments):
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
        assert cli.main(list(map(str, arguments))) == 0
    return output.getvalue()


def tables(folder):
    for name in ("iris", "wine", "breast_cancer", "diabetes"):
        source, path = getattr(datasets, f"load_{name}")(), folder / f"{name}.csv"
        with path.open("w", newline="") as file:
            rows = np.column_stack([source.data, source.target]).tolist()
            csv.writer(file).writerows([[*source.feature_names, "answer"], *rows])
        yield name, path, "--target" if name == "diabetes" else "--label", "answer"
    if penguins := os.environ.get("NNSIM_PENGUINS"):
        yield "penguins' species", penguins, "--label", "species"
        yield "penguins' mass", penguins, "--target", "body_mass_g"


def table_scores(path, flag, column, seed):
    report = json.loads(nnsim("train", "--data", path, flag, column, "--seed", seed, "--json"))
    seen, new = (np.array(report[f"{part}_points"]) for part in ("train", "test"))
    peers = [LogisticRegression(), MLPClassifier(max_iter=500, random_state=seed)]
    if flag == "--target":
        peers = [LinearRegression(), MLPRegressor(max_iter=500, random_state=seed)]
        for part in (new, seen):  # its MLP needs the number scaled too
            part[:, -1] = (part[:, -1] - seen[:, -1].mean()) / seen[:, -1].std()
    with warnings.catch_warnings(action="ignore"):
        fitted = [make_pipeline(StandardScaler(), p).fit(seen[:, :-1], seen[:, -1]) for p in peers]
    ours = report["test_r2" if flag == "--target" else "test_accuracy"]
    return ours, *(peer.score(new[:, :-1], new[:, -1]) for peer in fitted)


def share_read(folder, files, *flags):
    nnsim("train", *flags, "--save", folder / "run.json")
    replies = json.loads(nnsim("ask", folder / "run.json", *files, "--json"))
    return np.mean([r["answer"] == f.parent.name for r, f in zip(replies, files, strict=True)])


def taught(folder, real, random):
    """From five examples each of three digits, on all the others of those three."""
    shutil.rmtree(folder / "set", ignore_errors=True)
    others = []
    for digit in map(str, random.choice(10, 3, replace=False)):
        files = random.permutation(sorted((real / digit).iterdir())).tolist()
        (folder / "set" / digit).mkdir(parents=True)
        for file in files[:5]:
            shutil.copy(file, folder / "set" / digit)
        others += files[5:]
    return share_read(folder, others, "--data", folder / "set")


def main(folder):
    heading("Test accuracy or R²", "Table", "NNSim", "Linear model", "MLP")
    for name, *how in tables(folder):
        ours, *theirs = np.mean([table_scores(*how, seed) for seed in SEEDS], axis=0)
        row(name, judged(f"{ours:.3f}", ours >= max(theirs) - 0.03), *(f"{t:.3f}" for t in theirs))
    if real := os.environ.get("NNSIM_HANDWRITING"):
        heading("Real handwriting", "Trained on", "Mean", "Least", "Most")
        files, random = sorted(Path(real).glob("*/*")), np.random.default_rng(1)
        digits = [share_read(folder, files, "--data", "digits", "--seed", seed) for seed in SEEDS]
        trials = [taught(folder, Path(real), random) for _ in range(TRIALS)]
        for name, shares, aim in (("made-up digits", digits, 0.94), ("3 × 5 real", trials, 0.92)):
            mean = judged(f"{np.mean(shares):.1%}", np.mean(shares) >= aim)
            row(name, mean, f"{min(shares):.1%}", f"{max(shares):.1%}")
