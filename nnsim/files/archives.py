"""Zip files, read within limits: packs and workbooks."""

import io
import zipfile
import zlib

from nnsim.files.problems import FileProblem, check_size, too_many_files
from nnsim.messages import _

MOST_MEMBERS = 10_000
DIRECTORY_ENTRY = b"PK\x01\x02"
BROKEN = (
    zipfile.BadZipFile,
    zlib.error,
    RuntimeError,
    EOFError,
    OSError,
    ValueError,
    OverflowError,
)


def open_zip(name: object, data: bytes, largest: int) -> zipfile.ZipFile:
    if data.count(DIRECTORY_ENTRY) > MOST_MEMBERS:
        raise too_many_files(name, MOST_MEMBERS)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except BROKEN:
        raise FileProblem(_("{name}: it is damaged, or it is not a zip file.", name=name)) from None
    size = sum(member.file_size for member in archive.infolist())
    check_size(name, size, largest, is_unpacked=True)
    return archive


def unpack(name: object, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Python unpacks the other methods whole, however much more they hold than they claim.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileProblem(
            _("{name}: it is packed in an unusual way. Zip it again with Deflate.", name=name)
        )
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except BROKEN:
        raise FileProblem(
            _("{name}: it is damaged, or locked with a password.", name=name)
        ) from None
