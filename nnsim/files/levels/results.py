"""The one file that a student hands in."""

import hashlib
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from nnsim.files.disk import safe_name
from nnsim.files.documents import read_document, write_document
from nnsim.files.levels.progress import player_key
from nnsim.files.runs import Count, NetworkFile, network_content
from nnsim.files.validation import Model, PointRows, validate
from nnsim.game.levels.attempt import Outcome
from nnsim.game.levels.level import Level


class Result(NetworkFile):
    """A best attempt. The points are there only if the settings cannot make them again."""

    title: str
    fingerprint: str
    stars: Annotated[int, Field(ge=0, le=3)]
    steps: Count
    attempts: Count
    train: PointRows | None
    test: PointRows | None


class ResultsFile(Model):
    student: str
    results: list[Result]


def result_content(level: Level, outcome: Outcome) -> dict[str, Any]:
    snapshot = outcome.snapshot
    is_shape = snapshot.data.origin == "shape"
    return network_content(snapshot.settings, snapshot.network) | {
        "title": level.title,
        "fingerprint": level.fingerprint,
        "stars": outcome.stars,
        "steps": outcome.measures["max_steps"],
        "train": None if is_shape else snapshot.data.train.rows(),
        "test": None if is_shape else snapshot.data.test.rows(),
    }


def write_results(folder: Path, student: str, results: list[dict[str, Any]]) -> Path:
    # Two names can give one file name, so a short code tells them apart.
    code = hashlib.sha256(player_key(student).encode()).hexdigest()[:6]
    path = folder / f"{safe_name(student)}-{code}.json"
    write_document(path, "results", {"student": student, "results": results})
    return path


def read_results(path: Path) -> ResultsFile:
    return validate(path, ResultsFile, read_document(path, "results"))
