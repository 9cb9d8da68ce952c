"""Turns bytes or a string into lines that hold what a reader would see."""

import re

from .._errors import InputError

MAX_SIZE = 16 << 20
"""The most bytes, or characters, of one text."""

INPUT = ("utf_8", "cp949", "utf_16", "utf_32", "utf_16_le", "utf_16_be")
SOURCE = (*INPUT, "latin_1")
OUTPUT = (*INPUT[:4], "latin_1")
"""Short output with colour codes would pass for UTF-16 that has no byte order mark."""
# The Hangul fillers and the empty Braille cell are no spaces to Unicode, but web pages use them so.
_BLANK_GLYPHS = "\u115f\u1160\u3164\uffa0\u2800"
_END_OF_FILE = "\x1a"


def refusal(line: int, cause: str) -> InputError:
    return InputError(f"line {line}: {cause}")


def quoted(text: str) -> str:
    """The user's text for a message: short, and without control characters."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def decode(data: bytes, encodings: tuple[str, ...] = INPUT) -> str:
    from charset_normalizer import from_bytes

    # Code and numbers are in no language, and may look as messy as they like.
    text = from_bytes(data, cp_isolation=list(encodings), threshold=float("inf"), language_threshold=2).best()
    if text is None:
        raise InputError("this is not text in UTF-8, UTF-16 or CP949")
    return str(text)


def clean_lines(text: str | bytes) -> list[str]:
    if not isinstance(text, str | bytes):
        raise TypeError(f"text must be str or bytes, not {type(text).__name__}")
    if len(text) > MAX_SIZE:
        raise InputError(f"the text is larger than the limit of {MAX_SIZE >> 20} MiB")
    if isinstance(text, bytes):
        text = decode(text)
    if not text.isascii():
        text = _as_seen(text)
    lines = text.rstrip().removesuffix(_END_OF_FILE).replace("\r\r\n", "\n").splitlines()
    if "\0" in text:
        raise refusal(next(n for n, line in enumerate(lines, 1) if "\0" in line), "a NUL byte is not text")
    return lines


def _as_seen(text: str) -> str:
    import unicodedata

    def seen(character: str) -> str:
        category = unicodedata.category(character)
        if category == "Zs" or character in _BLANK_GLYPHS:
            return " "
        if category == "Cf" or "\ufe00" <= character <= "\ufe0f":
            return ""
        # Only full-width forms: normalising everything would read the exponent of 2² as a digit.
        return unicodedata.normalize("NFKC", character) if "\uff01" <= character <= "\uff5e" else character

    text = text.translate({ord(character): seen(character) for character in set(text)})
    # macOS saves Hangul as separate letters.
    return re.sub("[\u1100-\u11ff]+", lambda letters: unicodedata.normalize("NFC", letters[0]), text)
