"""Bytes into text."""

from collections.abc import Collection

from nnsim.files.problems import FileProblem
from nnsim.messages import _, verbatim

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WINDOWS = {
    "cp1252": _("Western European"),
    "cp1250": _("Central European"),
    "cp1251": _("Cyrillic"),
    "cp1253": _("Greek"),
    "cp1254": _("Turkish"),
    "cp1255": _("Hebrew"),
    "cp1256": _("Arabic"),
    "cp932": _("Japanese"),
    "gb18030": _("Chinese"),
}
COMMON = (*UNICODE, *WINDOWS)
WESTERN = (*UNICODE, "cp1252")
# What can be chosen by hand. The last few look too much like the others to be guessed.
ENCODINGS = {
    "utf-8": verbatim("UTF-8"),
    "utf-16": verbatim("UTF-16"),
    **WINDOWS,
    "cp1257": _("Baltic"),
    "cp874": _("Thai"),
    "cp949": _("Korean"),
    "cp950": _("Traditional Chinese"),
    "mac-roman": _("Old Mac"),
}


def guess_encoding(name: object, data: bytes, among: Collection[str] = COMMON) -> str:
    import chardet

    guess = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=among, compat_names=False
    )
    if guess["encoding"] is None:
        raise FileProblem(_("{name}: this is not text. Save it as UTF-8.", name=name))
    return guess["encoding"]


def decode(name: object, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileProblem(
            _(
                "{name}: line {line} is not {encoding} text. Save the file as UTF-8.",
                name=name,
                line=line,
                encoding=encoding,
            )
        ) from None
