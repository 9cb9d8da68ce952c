"""What malpan tells a person is a `Message` until the last moment. The sentences are in `en` and `ko`."""

import os
import re
import sys
from importlib import import_module
from string import Formatter


def language() -> str:
    """The user's language, `en` or `ko`.

    The variables count in gettext's order. On Windows, only editors and shells set any but the first.
    """
    names = ("MALPAN_LOCALE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    for name in names[:1] if sys.platform == "win32" else names:
        if value := os.environ.get(name):
            return "ko" if re.match("(?i)ko(rean)?(?![a-z])", value) else "en"
    if sys.platform == "win32":
        import ctypes

        primary_language, korean = 0x3FF, 0x12
        return (
            "ko" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & primary_language == korean else "en"
        )
    return "en"


def _sentences() -> dict[str, str]:
    sentences: dict[str, str] = import_module(f".{language()}", __name__).SENTENCES
    return sentences


def has_sentence(key: str) -> bool:
    return key in _sentences()


def _counted(count: int, noun: str) -> str:
    if noun == "is die":
        return "is 1 die" if count == 1 else f"are {count:,} dice"
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _with_particle(word: str, after_consonant: str, after_vowel: str) -> str:
    """Adds the Korean particle that fits the end of a word.

    A number ends as its last digit is read: 10, 100 and 1000 end in a consonant, as 0 does.
    """
    last = word.rstrip("'\"`)]")[-1:]
    last = "영일이삼사오육칠팔구"[int(last)] if last.isdecimal() else last
    if not "가" <= last <= "힣":
        return f"{word}{after_consonant}({after_vowel})"
    final, rieul = (ord(last) - ord("가")) % 28, 8
    return word + (after_vowel if not final or (final == rieul and after_vowel == "로") else after_consonant)


class _Sentences(Formatter):
    """Fills a sentence with its facts.

    In a sentence, `{n:#case}` is a count with its noun, `{n:이/가}` a value with the particle that fits it,
    and `{key:@}` the sentence of that key with the same facts, or else the key itself. The items of a tuple
    are parted by what follows the colon.
    """

    def __init__(self, facts: dict[str, object]) -> None:
        self._facts = facts

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, tuple):
            return format_spec.join(map(str, value))
        if format_spec.startswith("#"):
            return _counted(int(str(value)), format_spec[1:])
        if format_spec.startswith("@"):
            format_spec = format_spec[1:]
            value = Message(str(value), **self._facts) if has_sentence(str(value)) else value
        return (
            _with_particle(str(value), *format_spec.split("/"))
            if "/" in format_spec
            else format(value, format_spec)
        )


class Message:
    """The key of a sentence, and the facts that fill it."""

    __slots__ = ("facts", "key")

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key, self.facts = key, facts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.facts) == (other.key, other.facts)

    def __hash__(self) -> int:
        return hash((self.key, frozenset(self.facts.items())))

    def text(self) -> str:
        return _Sentences(self.facts).vformat(_sentences()[self.key], (), self.facts)

    __str__ = text
