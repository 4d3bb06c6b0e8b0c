"""Checks files against models, and words every mistake for the person who made it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    create_model,
)
from pydantic_core import ErrorDetails

from nnsim.core.heads import MAX_CLASSES, MAX_INPUTS, Task
from nnsim.core.pictures import PIXELS
from nnsim.core.points import EXTENT, Points
from nnsim.files.problems import FileProblem
from nnsim.game.axes import FARTHEST
from nnsim.game.kinds import Kind, Number, did_you_mean, quoted
from nnsim.game.settings import MAX_POINTS, SPECS
from nnsim.messages import Text, _, headed, joined, plural, text_of, verbatim

MOST_MISTAKES = 40
EXPECTED = {
    "string_type": _("{value} should be text in quotes."),
    "bool_type": _("{value} should be true or false."),
    "list_type": _("{value} should be a list in square brackets."),
    "model_type": _("{value} should be a section of keys."),
}


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True, defer_build=True)


M = TypeVar("M", bound=BaseModel)


def checked(kind: Kind) -> PlainValidator:
    return PlainValidator(kind.check)


def limited(most: int) -> Any:
    """For a list. Millions of mistakes in one would fill the memory, so it stops at the first."""
    return Field(max_length=most, fail_fast=True)


Coordinate = Annotated[float, checked(Number(-EXTENT, EXTENT))]
Far = Annotated[float, Field(ge=-2 * FARTHEST, le=2 * FARTHEST)]
# Each point's inputs, and then its class or number. `points_for` checks them against the task.
PointRows = Annotated[list[Annotated[list[Far], limited(PIXELS + 1)]], limited(MAX_POINTS)]
TaskFile = Annotated[
    tuple[
        Annotated[int, Field(ge=1, le=PIXELS)],
        Annotated[int, Field(ge=0, le=MAX_CLASSES)],
        Annotated[tuple[str, ...], Field(max_length=MAX_INPUTS)],
    ],
    AfterValidator(lambda parts: _sound_task(Task(*parts))),
]


def _sound_task(task: Task) -> Task:
    if task.classes == 1 or len(task.names) != task.width * (
        task.width > 2 and not task.is_pictures
    ):
        raise ValueError(_("Its counts do not agree."))
    return task


def points_for(task: Task, rows: Sequence[Sequence[float]], is_on_plane: bool = False) -> Points:
    """Raises ValueError, which names the first point that does not suit."""
    label = Number(0, task.classes - 1, whole=True)
    for number, row in enumerate(rows, 1):
        try:
            if len(row) != task.width + 1:
                raise ValueError(_("It needs {count} numbers.", count=task.width + 1))
            if task.classes and row[-1] not in range(task.classes):
                label.check(row[-1])
            if (
                is_on_plane
                and max(map(abs, placed := row[: task.width + (not task.classes)])) > EXTENT
            ):
                Number(-EXTENT, EXTENT).check(max(placed, key=abs))
        except ValueError as problem:
            raise ValueError(headed(_("point {number}", number=number), text_of(problem))) from None
    return Points.from_rows(rows, task.width, not task.classes)


def settings_model(names: Iterable[str], **others: Any) -> type[Model]:
    """A section in which each of these settings may stand. It ignores those left out."""
    fields: dict[str, Any] = {n: (Annotated[Any, checked(SPECS[n].kind)], None) for n in names}
    return create_model("Section", __base__=Model, **fields, **others)


def given(section: BaseModel) -> dict[str, Any]:
    """The keys that the file really holds."""
    return {name: value for name, value in section if name in section.model_fields_set}


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _describe(model: type[BaseModel], error: ErrorDetails) -> Text:
    place = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in error["loc"])
    if error["type"] == "extra_forbidden":
        for part in error["loc"][:-1]:
            if isinstance(part, str):
                model = _model_in(model.model_fields[part].annotation) or model
        cause = _(
            "There is no such key. {advice}",
            advice=did_you_mean(error["loc"][-1], model.model_fields),
        )
    elif error["type"] == "missing":
        cause = _("This is missing.")
    elif error["type"] == "value_error":
        cause = text_of(error["ctx"]["error"])
    elif error["type"] in EXPECTED:
        cause = EXPECTED[error["type"]].of(value=quoted(error["input"]))
    else:
        cause = verbatim(f"{error['msg']}.")
    return headed(place[1:], cause) if place else cause


def mistakes_in(name: object, mistakes: list[Text], count: int = 0) -> FileProblem:
    """`count` is how many there are, if not all are listed."""
    lines = mistakes[:MOST_MISTAKES]
    if more := (count or len(mistakes)) - len(lines):
        lines.append(plural("And {count} more mistake.", "And {count} more mistakes.", more))
    return FileProblem(joined((headed(name, line) for line in lines), "\n"))


def validate(name: object, model: type[M], content: object) -> M:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        first = error.errors(include_url=False)[:MOST_MISTAKES]
        mistakes = [_describe(model, entry) for entry in first]
        raise mistakes_in(name, mistakes, error.error_count()) from None
