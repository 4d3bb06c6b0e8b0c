"""What the game says: whole sentences with named values, put into words only when shown.

_("Round {number} of {count}", number=2, count=5)
plural("{count} layer", "{count} layers", count)
verbatim(name)  # someone's own words, a number or a symbol: never translated
local(f"{rate:g}")  # a number, with the language's decimal mark
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from gettext import NullTranslations
from numbers import Real
from typing import NamedTuple


class Language:
    """The one in use. With no catalogue, texts are the English that they were written in."""

    code = "en"
    catalogue = NullTranslations()


@lru_cache(maxsize=2)
def _marks(catalogue: NullTranslations) -> dict[int, str]:
    # Translators: this number as you write it, with a no-break space if that parts thousands.
    sample = catalogue.gettext(_("1,234.5").id)
    # Translators: with a no-break space, if you write one before the sign.
    share = catalogue.gettext(_("50%").id)
    return {ord(","): sample[1:-5], ord("."): sample[-2:-1], ord("%"): share[2:]}


def local(number: str) -> str:
    """From the way that Python writes a number to the way that the language does."""
    return number if Language.code == "en" else number.translate(_marks(Language.catalogue))


def unlocal(typed: str) -> str:
    """Where the comma is the decimal mark, it and the point change places."""
    return typed.translate({ord(","): ".", ord("."): ","}) if local(".") == "," else typed


def listed(numbers: Iterable[str]) -> str:
    return ("; " if local(".") == "," else ", ").join(numbers)


class _Number(NamedTuple):
    value: object

    def __format__(self, spec: str) -> str:
        return local(format(self.value, spec))


@dataclass(frozen=True, slots=True)
class Text:
    id: str
    values: tuple[tuple[str, object], ...] = ()
    plural_id: str = ""
    count: int = 0
    is_translated: bool = True
    versions: tuple[tuple[str, str], ...] = ()  # by language: someone's own translations

    def __str__(self) -> str:
        words = self.id
        if self.plural_id:
            words = Language.catalogue.ngettext(words, self.plural_id, self.count)
        elif words and self.is_translated:
            words = Language.catalogue.gettext(words)
        elif self.versions:
            words = dict(self.versions).get(Language.code, words)
        if not self.values:
            return words
        if Language.code == "en":
            return words.format_map(dict(self.values))
        values = {
            key: _Number(each) if isinstance(each, Real) else each for key, each in self.values
        }
        try:
            return words.format_map(values)
        except (LookupError, ValueError, AttributeError):  # a slip in a translation
            return (self.plural_id if self.plural_id and self.count != 1 else self.id).format_map(
                values
            )

    def of(self, **values: object) -> "Text":
        """With its values, for a sentence that is kept in a table."""
        return replace(self, values=self.values + tuple(values.items()))

    def counting(self, count: int, **values: object) -> "Text":
        """Likewise, for one with a plural."""
        return replace(self, count=count, values=(("count", count), *values.items()))

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __bool__(self) -> bool:
        return bool(self.id)


NO_TEXT = Text("")


def _(id: str, /, **values: object) -> Text:
    return Text(id, tuple(values.items()))


def plural(one: str, many: str, count: int = 0, /, **values: object) -> Text:
    return Text(one, (("count", count), *values.items()), many, count)


def authored(words: str) -> Text:
    """Words from one of the game's own lessons or levels, which are in the catalogue too."""
    return Text(words)


def verbatim(words: object) -> Text:
    return Text(local(str(words)) if isinstance(words, float) else str(words), is_translated=False)


def joined(texts: Iterable[Text], between: str = " ") -> Text:
    """Sentences one after another, or the items of a list."""
    values = tuple((f"part{index}", text) for index, text in enumerate(filter(None, texts)))
    return Text(between.join(f"{{{name}}}" for name, _text in values), values, is_translated=False)


def headed(heading: object, words: object) -> Text:
    # Translators: only the colon and its spaces.
    return _("{heading}: {words}", heading=heading, words=words)


def text_of(error: BaseException) -> Text:
    """Our own errors carry a text; those of the system and of libraries, only their words."""
    first = error.args[0] if error.args else ""
    return first if isinstance(first, Text) else verbatim(error)
