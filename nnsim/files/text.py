"""Bytes into text."""

from collections.abc import Collection

from nnsim.files.problems import FileProblem

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WINDOWS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese",
}
COMMON = (*UNICODE, *WINDOWS)
WESTERN = (*UNICODE, "cp1252")
# What can be chosen by hand. The last few look too much like the others to be guessed.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    **WINDOWS,
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp949": "Korean",
    "cp950": "Traditional Chinese",
    "mac-roman": "Old Mac",
}


def guess_encoding(name: object, data: bytes, among: Collection[str] = COMMON) -> str:
    import chardet

    guess = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=among, compat_names=False
    )
    if guess["encoding"] is None:
        raise FileProblem(f"{name}: this is not text. Save it as UTF-8.")
    return guess["encoding"]


def decode(name: object, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileProblem(
            f"{name}: line {line} is not {encoding} text. Save the file as UTF-8."
        ) from None
