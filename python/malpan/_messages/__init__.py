"""What malpan tells a person is a `Message` until the last moment. The sentences are in `en`."""

from string import Formatter


def counted(count: int, noun: str) -> str:
    if noun == "is die":
        return "is 1 die" if count == 1 else f"are {count:,} dice"
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class _Sentences(Formatter):
    """In a sentence, `{n:#case}` is a count with its noun, and `{key:@}` the sentence of that key.
    The items of a tuple are parted by what follows the colon."""

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, tuple):
            return format_spec.join(map(str, value))
        if format_spec.startswith("#"):
            return counted(int(str(value)), format_spec[1:])
        return str(Message(str(value))) if format_spec == "@" else format(value, format_spec)


class Message:
    """The key of a sentence, and the facts that fill it. `str` makes the sentence."""

    __slots__ = ("facts", "key")

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key, self.facts = key, facts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.facts) == (other.key, other.facts)

    def __hash__(self) -> int:
        return hash((self.key, frozenset(self.facts.items())))

    def text(self) -> str:
        from .en import SENTENCES

        return _Sentences().vformat(SENTENCES[self.key], (), self.facts)

    __str__ = text
