"""Every key that a level file can hold. docs/levels.md explains them."""

import re
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    Field,
    PlainValidator,
    StrictBool,
    StringConstraints,
    create_model,
)

from nnsim.core.heads import MAX_CLASSES, MAX_INPUTS
from nnsim.core.pictures import SIDE
from nnsim.files.lessons import lesson_links
from nnsim.files.text import ENCODINGS
from nnsim.files.validation import Coordinate, Model, PointRows, checked, limited, settings_model
from nnsim.game.kinds import MAX_LAYERS, WEIGHT, Choice, Number, did_you_mean, quoted
from nnsim.game.levels.goals import BUDGETS, CONDITIONS, COUNTS, MAX_BUDGET
from nnsim.game.levels.level import CHANGEABLE, STORIES, UNLOCKABLE
from nnsim.game.settings import SEED, SPECS
from nnsim.messages import _

FORMAT = 2
MOST_LEVELS = 200  # in a pack
MOST_DOODLES, MOST_OF_A_DOODLE, MOST_STROKE_POINTS = 20, 50, 60


def _known_format(value: object) -> int:
    if isinstance(value, int) and value > FORMAT:
        raise ValueError(_("A newer NNSim made this level. Update NNSim to play it."))
    return int(Number(1, FORMAT, whole=True).check(value))


def _known_encoding(value: object) -> str:
    if (name := str(value).casefold()) not in ENCODINGS:
        raise ValueError(
            _(
                "{value} is not known. {advice}",
                value=quoted(value),
                advice=did_you_mean(value, ENCODINGS),
            )
        )
    return name


def _different(words: list[str]) -> list[str]:
    if len(set(words)) < len(words):
        raise ValueError(_("A word stands twice."))
    return words


def _strokes(value: object) -> str:
    strokes = [stroke.split() for stroke in str(value).split(",")]
    is_sound = all(len(s) > 1 and all(re.fullmatch("[0-9]{2}", p) for p in s) for s in strokes)
    if not is_sound or sum(map(len, strokes)) > MOST_STROKE_POINTS:
        text = _('{value} is not strokes of up to {most} points in all, like "00 99, 09 90".')
        raise ValueError(text.of(value=quoted(value), most=MOST_STROKE_POINTS))
    return ", ".join(map(" ".join, strokes))


def _language_code(value: object) -> str:
    if not re.fullmatch("[a-z]{2,3}", code := str(value).lower()):
        raise ValueError(_("{value} is not a language's code, such as de.", value=quoted(value)))
    return code


def _known_page(value: object) -> str:
    return Choice(tuple(lesson_links())).check(value)


def _limits(keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: (Annotated[Any, checked(CONDITIONS[key].kind)], None) for key in keys}


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=400)]
LongerWords = Annotated[str, StringConstraints(strip_whitespace=True, max_length=600)]
Code = Annotated[str, PlainValidator(_language_code)]
Question = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
Word = Annotated[str, PlainValidator(lambda value: str(value).strip())]  # a class may be a number
Layer = Annotated[int, checked(Number(1, MAX_LAYERS + 1, whole=True))]
Place = Annotated[int, checked(Number(1, MAX_INPUTS + 1, whole=True))]
Range = tuple[
    Annotated[float, checked(Number(-1e200, 1e200))],
    Annotated[float, checked(Number(-1e200, 1e200))],
]
Scale = Annotated[str, checked(Choice(("linear", "log")))]
Judging = Annotated[str, checked(Choice(("any", "end")))]
Knee = Annotated[float, Field(ge=0, le=1e100)]
ClassNumber = Annotated[int, checked(Number(0, MAX_CLASSES - 1, whole=True))]
Strokes = Annotated[str, PlainValidator(_strokes)]
Pixel = Annotated[int, checked(Number(1, SIDE, whole=True))]


class ColumnSection(Model):
    name: Word
    words: Annotated[list[Word], Field(max_length=MAX_INPUTS), AfterValidator(_different)] = Field(
        default_factory=list
    )
    range: Range | None = None
    scale: Scale = "linear"
    knee: Knee = 0


class PictureSection(Model):
    label: ClassNumber
    strokes: Strokes
    train: Annotated[int, checked(Number(0, MOST_OF_A_DOODLE, whole=True))] = 0
    test: Annotated[int, checked(Number(0, MOST_OF_A_DOODLE, whole=True))] = 0


MOVE_KEYS: dict[str, Any] = {
    "sketch": (Annotated[list[tuple[ClassNumber, Strokes]], limited(MOST_DOODLES)], []),
    "set_pixels": (list[tuple[Pixel, Pixel, Annotated[float, checked(Number(0, 1))]]], []),
    "draw": (PointRows, []),
    "erase": (list[tuple[Coordinate, Coordinate, Annotated[float, checked(Number(0, 9))]]], []),
    "set_weights": (list[tuple[Layer, Place, Place, Annotated[float, checked(WEIGHT)]]], []),
    "switch_off": (list[tuple[Layer, Place]], []),
}
LaterMove: Any = settings_model(
    CHANGEABLE, step=(Annotated[int, checked(Number(1, MAX_BUDGET, whole=True))], ...), **MOVE_KEYS
)
SolutionSection: Any = settings_model(CHANGEABLE, then=(list[LaterMove], []), **MOVE_KEYS)
StartSection: Any = settings_model(SPECS)
DataSection: Any = settings_model(
    ("shape", "points", "noise", "wrong_labels"),
    seed=(Annotated[Any, checked(SEED)], None),
    file=(str, ""),
    x=(Word, ""),
    y=(Word, ""),
    label=(Word, ""),
    classes=(Annotated[list[Word], Field(max_length=MAX_CLASSES)], []),
    inputs=(Annotated[list[Word], Field(max_length=MAX_INPUTS)], []),
    target=(Word, ""),
    target_range=(Range | None, None),
    columns=(Annotated[list[ColumnSection], Field(max_length=MAX_INPUTS)], []),
    sheet=(Word, ""),
    header_row=(Annotated[Any, checked(Number(0, 10**7, whole=True))], None),
    encoding=(Annotated[str, PlainValidator(_known_encoding)], ""),
    skip_odd=(StrictBool, False),
    x_scale=(Scale, "linear"),
    y_scale=(Scale, "linear"),
    x_knee=(Knee, 0),
    y_knee=(Knee, 0),
    x_range=(Range | None, None),
    y_range=(Range | None, None),
    drawn=(PointRows, []),
    test=(PointRows, []),
    unseen=(PointRows, []),
    pictures=(Annotated[list[PictureSection], limited(MOST_DOODLES)], []),
)
GoalSection: Any = create_model("Goal", __base__=Model, **_limits(tuple(CONDITIONS)))
RulesSection: Any = create_model(
    "Rules",
    __base__=Model,
    unlocked=(list[Annotated[str, checked(Choice(UNLOCKABLE))]] | None, None),
    training=(StrictBool, True),
    fit_output=(StrictBool, False),
    judge=(Judging, "any"),
    **_limits(BUDGETS),
)
ParSection: Any = create_model("Par", __base__=Model, **_limits(COUNTS))


class GroupsSection(Model):
    by: Word
    at: Annotated[list[Annotated[float, checked(Number(-1e200, 1e200))]], Field(max_length=9)] = (
        Field(default_factory=list)
    )


class CourseSection(Model):
    centre: tuple[Annotated[float, checked(WEIGHT)], Annotated[float, checked(WEIGHT)]] = (0, 0)
    reach: Annotated[float, checked(Number(0.1, 100))] = 5
    aim: Annotated[float, checked(Number(0, 1))] = 1


class TranslationSection(Model):
    title: Annotated[Words, Field(max_length=60)] = ""
    chapter: Words = ""
    brief: LongerWords = ""
    hints: Annotated[list[LongerWords], Field(max_length=10, default_factory=list)]
    debrief: LongerWords = ""
    predict: Words = ""
    explain: Words = ""
    answer: LongerWords = ""
    names: Annotated[list[tuple[Word, Name]], Field(max_length=200, default_factory=list)]


class LevelFile(Model):
    format: Annotated[int, PlainValidator(_known_format)] = 1
    id: Annotated[Word, Field(max_length=60)] = ""
    title: Name
    chapter: Words = ""
    brief: Words = ""
    hints: Annotated[list[Words], Field(max_length=10, default_factory=list)]
    debrief: Words = ""
    predict: Question = ""
    explain: Question = ""
    answer: Words = ""
    story: Annotated[str, checked(Choice(tuple(STORIES)))] = ""
    lesson: Annotated[str, PlainValidator(_known_page)] = ""
    secret_limits: StrictBool = False
    data: DataSection
    course: CourseSection | None = None
    groups: GroupsSection | None = None
    start: StartSection = StartSection()
    rules: RulesSection = RulesSection()
    goal: GoalSection
    stars: Annotated[list[GoalSection], Field(max_length=2, default_factory=list)]
    par: ParSection = ParSection()
    solution: SolutionSection | None = None
    translations: Annotated[
        dict[Code, TranslationSection], Field(max_length=30, default_factory=dict)
    ]


class PackFile(Model):
    title: Name
    items: Annotated[list[str], limited(MOST_LEVELS)] = Field(default_factory=list)
