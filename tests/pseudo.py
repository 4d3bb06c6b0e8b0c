"""A made-up language, 40% longer than English, in which every word has an accent."""

import re
import runpy
from functools import cache
from gettext import NullTranslations
from pathlib import Path

from nnsim.messages import Language

ACCENTS = str.maketrans("aeiouAEIOU", "áéíóúÁÉÍÓÚ")
MARKUP_OR_WORD = re.compile(r"\{[^{}]*\}|\$\w+|<\w+:|\\frac|([A-Za-z]{2,})")


def stretched(text):
    def stretch(match):
        if not (word := match[1]):
            return match[0]
        longer = (word + word[: round(0.4 * (len(word) + 1))].lower()).translate(ACCENTS)
        return longer[:-1] + "é" if longer.isascii() else longer

    return MARKUP_OR_WORD.sub(stretch, text)


@cache
def extracted():
    tool = runpy.run_path(Path(__file__).parent.parent / "packaging" / "extract_texts.py")
    ids = (message.id if message.pluralizable else [message.id] for message in tool["template"]())
    return {id: stretched(id) for forms in ids for id in forms}


class Pseudo(NullTranslations):
    """It knows only what a translator would be given."""

    def gettext(self, message):
        return extracted().get(message, message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def is_spoken():
    return isinstance(Language.catalogue, Pseudo)


def english_in(text):
    """Words cut short, and pieces of words that were broken, may have lost their accent."""
    return {word for word in re.findall(r"\b[^\W\d_]{3,}\b(?!…)", text) if word.isascii()}
