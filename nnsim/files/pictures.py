"""Reads one PNG or JPEG file as a sketch."""

import io
from typing import NamedTuple

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.scans import sketch_of
from nnsim.files.problems import MEGABYTE, FileProblem
from nnsim.messages import _

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif")
SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff")
LARGEST = 20 * MEGABYTE
MOST_PIXELS = 25_000_000
LONGEST_SIDE = 16_000
WORKING_SIDE = 320
# A camera notes how it was held: whether the picture is to be mirrored, then its quarter turns.
ORIENTATIONS = {2: (1, 0), 3: (0, 2), 4: (1, 2), 5: (1, 1), 6: (0, 3), 7: (1, 3), 8: (0, 1)}
DAMAGED = _("{name}: this picture is damaged.")


class Header(NamedTuple):
    pixels: int
    orientation: int


def is_picture_name(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def read_header(name: object, data: bytes) -> Header:
    """It unpacks nothing, so a picture that is too large is refused at once."""
    import imagesize

    if not data.startswith(SIGNATURES):
        raise FileProblem(_("{name}: this is not a PNG or JPEG picture.", name=name))
    try:
        width, height, orientation, *_rest = imagesize.get_info(io.BytesIO(data), dpi=False)
    except ValueError:
        width = height = orientation = 0
    if min(width, height) <= 0:
        raise FileProblem(DAMAGED.of(name=name))
    if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
        text = _(
            "{name}: at {width:,} × {height:,}, it is past the limit of {most} megapixels, or "
            "{side:,} pixels a side."
        )
        limits = {"most": MOST_PIXELS // 10**6, "side": LONGEST_SIDE}
        raise FileProblem(text.of(name=name, width=width, height=height, **limits))
    return Header(width * height, orientation)


def read_sketch(name: object, data: bytes) -> Array:
    is_mirrored, turns = ORIENTATIONS.get(read_header(name, data).orientation, (0, 0))
    picture = _shrunk(name, data)
    sketch = sketch_of(np.rot90(picture[:, ::-1] if is_mirrored else picture, turns))
    if sketch is None:
        raise FileProblem(_("{name}: this picture is blank.", name=name))
    return sketch


def _has_overlong_chunk(png: bytes) -> bool:
    """The decoder sets aside all the memory that a chunk claims, which can be gigabytes."""
    start = 8
    while start < len(png) and png[start + 4 : start + 8] != b"IEND":
        start += 12 + int.from_bytes(png[start : start + 4])
    return start > len(png)


def _shrunk(name: object, data: bytes) -> Array:
    import pygame

    if data.startswith(SIGNATURES[0]) and _has_overlong_chunk(data):
        raise FileProblem(DAMAGED.of(name=name))
    try:
        picture = pygame.image.load(io.BytesIO(data))
    except pygame.error:
        raise FileProblem(DAMAGED.of(name=name)) from None
    if picture.get_bytesize() < 3 or picture.get_colorkey() is not None:
        picture, paletted = pygame.Surface(picture.size, pygame.SRCALPHA, 32), picture
        picture.blit(paletted)
    if picture.get_flags() & pygame.SRCALPHA:
        picture.premul_alpha_ip()  # or the hidden colour of clear pixels would seep out
    if (scale := WORKING_SIDE / max(picture.size)) < 1:
        size = [max(1, round(side * scale)) for side in picture.size]
        picture = pygame.transform.smoothscale(picture, size)
    values = np.frombuffer(pygame.image.tobytes(picture, "RGBA"), np.uint8)
    return values.reshape(picture.height, picture.width, 4) / np.float32(255)
