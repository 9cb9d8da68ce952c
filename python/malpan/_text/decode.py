"""Turns bytes or a string into lines that hold what a reader would see."""

import codecs
import re

from .._errors import InputError

MAX_SIZE = 16 << 20
"""The most bytes, or characters, of one text."""

_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# The Hangul fillers and the empty Braille cell are no spaces to Unicode, but web pages use them so.
_BLANK_GLYPHS = "\u115f\u1160\u3164\uffa0\u2800"
_END_OF_FILE = "\x1a"


def refusal(line: int, cause: str) -> InputError:
    return InputError(f"line {line}: {cause}")


def quoted(text: str) -> str:
    """The user's text for a message: short, and without control characters."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def decode(data: bytes) -> str:
    encodings = [encoding for mark, encoding in _MARKED_ENCODINGS if data.startswith(mark)][:1]
    if not encodings and data.count(0) > len(data) // 8:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    lines_read = 0
    for encoding in encodings or ["utf-8", "cp949"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            lines_read = max(lines_read, data.count(b"\n", 0, error.start))
    raise refusal(lines_read + 1, "this is not text in UTF-8, UTF-16 or CP949")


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
