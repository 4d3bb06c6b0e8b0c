"""An album as a saved run holds it: the drawings themselves, from which all else is made again."""

import base64
from typing import Annotated, Self

import numpy as np
from pydantic import Base64Bytes, Field, StrictBool, model_validator

from nnsim.core.heads import MAX_CLASSES
from nnsim.core.pictures import SKETCH_SIDE
from nnsim.files.documents import Content
from nnsim.files.validation import Model, checked, limited
from nnsim.game.album import MAX_PICTURES, Album, Example
from nnsim.game.settings import SEED
from nnsim.messages import _


class ExampleFile(Model):
    ink: Base64Bytes
    label: Annotated[int, Field(ge=0)]
    held_out: StrictBool


class AlbumFile(Model):
    title: str
    class_names: Annotated[tuple[str, ...], Field(min_length=2, max_length=MAX_CLASSES)]
    examples: Annotated[list[ExampleFile], limited(MAX_PICTURES)]
    has_copies: StrictBool
    digits_seed: Annotated[int, checked(SEED)] | None

    @model_validator(mode="after")
    def _agrees(self) -> Self:
        count = len(self.class_names)
        if any(e.label >= count or len(e.ink) != SKETCH_SIDE**2 for e in self.examples):
            raise ValueError(_("One of its drawings is damaged."))
        if len(set(self.class_names)) < count or (self.digits_seed is not None and count != 10):
            raise ValueError(_("Its inputs or classes are not those of the network."))
        return self

    def build(self) -> Album:
        examples = tuple(
            Example(np.frombuffer(e.ink, np.uint8).reshape(SKETCH_SIDE, -1), e.label, e.held_out)
            for e in self.examples
        )
        return Album(self.title, self.class_names, examples, self.has_copies, self.digits_seed)


def album_content(album: Album) -> Content:
    examples = [
        {
            "ink": base64.b64encode(example.sketch.tobytes()).decode(),
            "label": example.label,
            "held_out": example.is_held_out,
        }
        for example in album.examples
    ]
    return vars(album) | {"examples": examples}
