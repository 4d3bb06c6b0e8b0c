"""The languages that there are catalogues for, and the choice among them."""

import io
import locale
import os
import re
import sys
from functools import cache
from gettext import GNUTranslations, NullTranslations

from nnsim.files.assets import asset
from nnsim.messages import Language, _

# Translators: the name of your own language, in that language.
OWN_NAME = _("English")


@cache
def languages() -> tuple[str, ...]:
    return "en", *sorted(path.stem for path in asset("languages").glob("*.mo"))


@cache
def catalogue_of(code: str) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    return GNUTranslations(io.BytesIO(asset("languages", f"{code}.mo").read_bytes()))


def own_name(code: str) -> str:
    return catalogue_of(code).gettext(OWN_NAME.id)


def speak(*wanted: str) -> None:
    """The first that there is, of names such as de, de-AT or de_DE.UTF-8; or else English."""
    codes = (re.split("[-_.]", each.lower())[0] for each in wanted)
    if (code := next((each for each in codes if each in languages()), "en")) != Language.code:
        Language.code, Language.catalogue = code, catalogue_of(code)


def system_languages() -> list[str]:
    """As a terminal has them. A window asks its platform too."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
