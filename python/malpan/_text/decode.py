"""Turns bytes or a string into text that holds what a reader would see."""

from .._errors import InputError, refusal
from .._messages import Message

MAX_SIZE = 16 << 20
"""The most bytes, or characters, of one text."""

INPUT = ("utf_8", "cp949", "utf_16", "utf_32", "utf_16_le", "utf_16_be")
OUTPUT = ("utf_8", "cp949", "utf_16", "utf_32", "latin_1")
"""Also for sources. Colour codes, or two encodings in one file, would pass for UTF-16 with no byte order
mark."""
# The Hangul fillers and the empty Braille cell are no spaces to Unicode, but web pages use them so.
_BLANK_GLYPHS = "\u115f\u1160\u3164\uffa0\u2800"


def at(line: int, key: str, /, **facts: object) -> InputError:
    return refusal("at-line", line=line, cause=Message(key, **facts))


def cited(text: str) -> str:
    """The user's text for a message: short, and without control characters."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def decode(data: bytes, encodings: tuple[str, ...] = INPUT) -> str:
    return decode_source(data, encodings)[0]


def decode_source(data: bytes, encodings: tuple[str, ...] = OUTPUT) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    from charset_normalizer import from_bytes

    # Code and numbers are in no language, and may look as messy as they like.
    text = from_bytes(data, cp_isolation=list(encodings), threshold=float("inf"), language_threshold=2).best()
    if text is None:
        raise refusal("not-text")
    return str(text), "utf_8_sig" if text.bom and text.encoding == "utf_8" else text.encoding


def clean(text: str | bytes) -> str:
    """Makes plain text of what was saved or pasted. Every line of the result ends in a line feed."""
    if not isinstance(text, str | bytes):
        raise TypeError(Message("bad-text", kind=type(text).__name__).text())
    if len(text) > MAX_SIZE:
        raise refusal("too-large", limit=MAX_SIZE >> 20)
    if isinstance(text, bytes):
        text = decode(text)
    if not text.isascii():
        text = _as_seen(text)
    text = text.rstrip("\x1a \r\n") + "\n"
    for line_end in ("\r\r\n", "\r\n", *"\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"):
        text = text.replace(line_end, "\n")
    if "\0" in text:
        raise at(text.count("\n", 0, text.index("\0")) + 1, "nul")
    return text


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
    return unicodedata.normalize("NFC", text)  # macOS saves Hangul as separate letters.
