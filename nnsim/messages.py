"""What the game says: whole sentences with named values, put into words only when shown.

_("Round {number} of {count}", number=2, count=5)
plural("{count} layer", "{count} layers", count)
verbatim(name)  # someone's own words, a number or a symbol: never translated
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from gettext import NullTranslations


class Language:
    """The catalogue in use. With none, texts are the English that they were written in."""

    catalogue = NullTranslations()


@dataclass(frozen=True, slots=True)
class Text:
    id: str
    values: tuple[tuple[str, object], ...] = ()
    plural_id: str = ""
    count: int = 0
    is_translated: bool = True

    def __str__(self) -> str:
        words = self.id
        if self.plural_id:
            words = Language.catalogue.ngettext(words, self.plural_id, self.count)
        elif words and self.is_translated:
            words = Language.catalogue.gettext(words)
        return words.format_map(dict(self.values)) if self.values else words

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
    return Text(str(words), is_translated=False)


def joined(texts: Iterable[Text], between: str = " ") -> Text:
    """Sentences one after another, or the items of a list."""
    values = tuple((f"part{index}", text) for index, text in enumerate(filter(None, texts)))
    return Text(between.join(f"{{{name}}}" for name, _text in values), values, is_translated=False)


def text_of(error: BaseException) -> Text:
    """Our own errors carry a text; those of the system and of libraries, only their words."""
    first = error.args[0] if error.args else ""
    return first if isinstance(first, Text) else verbatim(error)
