"""Pictures for `train` and `ask`."""

from functools import partial
from pathlib import Path

from nnsim.cli import BadInput, printable
from nnsim.cli.launch import require_pygame_ce
from nnsim.core.arrays import Array
from nnsim.files import picture_sets, pictures
from nnsim.files.disk import read_bytes
from nnsim.files.folders import matching
from nnsim.files.problems import FileProblem
from nnsim.game.album import Album
from nnsim.game.jobs import finished
from nnsim.messages import Text, _


def _refuse(unread: list[Text]) -> None:
    advice = str(_("Mend or remove these files, or add --skip-odd to go on without them."))
    raise BadInput("\n".join([*(printable(str(text)) for text in unread), advice]))


def album_in(path: Path, seed: int, skips: bool) -> tuple[Album, list[str]]:
    """With notes on what was left out."""
    require_pygame_ce()
    found = finished(picture_sets.reading(path, picture_sets.members_of(path), seed))
    if found.unread and not skips:
        _refuse(found.unread)
    return found.album, [
        *map(str, found.notes),
        *(str(_("Skipped {what}", what=text)) for text in found.unread),
    ]


def sketches_in(paths: list[Path], skips: bool) -> list[tuple[str, Array | Text]]:
    """Each picture's name, and its sketch or why it has none. A path may be a folder or zip."""
    require_pygame_ce()
    found: list[tuple[str, Array | Text]] = []
    for path in matching(paths):
        read = partial(read_bytes, path, pictures.LARGEST)
        members = [picture_sets.Member(str(path), (), 0, read)]
        if picture_sets.is_set(path):
            members = [member for member in picture_sets.members_of(path) if member.is_picture]
            finished(picture_sets.check_limits(path, members))
        if not members:
            raise BadInput(_("{path}: it has no PNG or JPEG pictures.", path=path))
        for member in members:
            try:
                found.append((member.name, pictures.read_sketch(member.name, member.read())))
            except FileProblem as problem:
                found.append((member.name, problem.text))
    if (unread := [each for _name, each in found if isinstance(each, Text)]) and not skips:
        _refuse(unread)
    return found
