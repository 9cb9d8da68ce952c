"""Tells the numbers on one line from the marks, labels, answers and headings around them."""

import re

from .decode import quoted, refusal

# Patterns take milliseconds to compile and plain input needs few, so that is left to their first use.
_LEADING_MARKS = r"(?:[\s#>%]|//|/\*+|<!--|(?:\*+|--?|[•·])(?=\s))*+"
_TRAILING_COMMENT = r"(?<=[0-9\[\]{}(),;])\s*+(?:/\*.{0,200}?\*/|(?:#|//|/\*).*)"
_SEPARATORS = r"""[,;|"'`“”‘’\\]|\*+/|\*\*|-->\s*$"""  # noqa: RUF001
_ARROW = r"(?<![-=])[-=]++>|[→⇒⟶➡➔]"
_PUNCTUATION = r"[:=()\[\]{}<>]"
_ANSWER_WORD = (
    r"(?<![^\W\d])(?<!wrong )"
    r"(?:(?:ans(?:wers?)?|out(?:puts?)?|expected|results?)(?![a-z])|정답|답|(?:예제)?출력|결과)"
)
_ANSWER = f"(?i){_ANSWER_WORD}"
_ANSWER_LABEL = rf"(?i)(?:^→|{_ANSWER_WORD}(?: [:=→])?)$"
_ANSWER_FOLLOWS = rf"(?i)[→:=]|\( [0-9]|(?:\( )?{_ANSWER_WORD}"
# Two letters or one of Hangul, but not only those that pass for digits.
_WORD = r"[가-힣]|[^\W\d_OoIl][^\W\d_]|[^\W\d_][^\W\d_OoIl]"
_NEARLY_A_NUMBER = r"[-+−–.]?[\dOoIl]++(?:\.\d+)?"  # noqa: RUF001
_ORDINAL = r"[0-9]+\.|\S+ \)|\S+ [:=]|[(\[<] \S+ [)\]>]"
_DIGITS = r"\d+"


def without_comments(line: str) -> tuple[str, bool]:
    """The line without the marks before it and the comment after it, and whether it had such marks."""
    marks = re.match(_LEADING_MARKS, line)
    start = marks.end() if marks else 0
    return re.sub(_TRAILING_COMMENT, " ", line[start:]), bool(line[:start].strip())


def is_number(token: str) -> bool:
    return token.isdigit() and token.isascii()


def read_number(token: str, line: int) -> int:
    if is_number(token):
        digits = token.lstrip("0") or "0"
        if len(digits) < 20 and int(digits) < 2**63:
            return int(digits)
        raise refusal(line, f"{quoted(token)} is too large")
    if re.match(r"[-−–]\d", token):  # noqa: RUF001
        cause = "has a minus sign"
    elif re.search(r"\d\.|\.\d", token):
        cause = "has a decimal point"
    elif letter := re.fullmatch(r"\d*+([OoIl])[\dOoIl]*+", token):
        cause = f"has the letter {letter[1]} for a digit"
    else:
        cause = "is not a number"
    raise refusal(line, f"{quoted(token)} {cause}")


def tokens_of(text: str) -> list[str]:
    return re.sub(_PUNCTUATION, r" \g<0> ", re.sub(_ARROW, " → ", re.sub(_SEPARATORS, " ", text))).split()


def _longest_run(tokens: list[str]) -> tuple[int, int]:
    """Where the longest run of numbers starts and ends."""
    best, start = (0, 0), 0
    for end, token in enumerate(tokens, 1):
        if not is_number(token):
            start = end
        elif end - start > best[1] - best[0]:
            best = start, end
    return best


def is_heading(tokens: list[str]) -> bool:
    """Whether these are words, which may hold digits of their own, and not a row, whole or damaged."""
    start, end = _longest_run(tokens)
    before, after, text = " ".join(tokens[:start]), " ".join(tokens[end:]), " ".join(tokens)
    if re.search(_ANSWER_LABEL, before):
        return True
    if end - start >= 3:
        return False
    if end - start == 2 and before[-1:] in ":=" and (not after or re.match(_ANSWER_FOLLOWS, after)):
        return False
    if end - start == 1 and not before and after[:1] != ":" and re.match(_ANSWER_FOLLOWS, after):
        return False
    words = sum(1 for token in tokens if re.search(_WORD, token))
    if len(re.findall(_DIGITS, text)) > 3 + 2 * words:
        return False
    if words or any(token in "→:=" for token in tokens) or re.fullmatch(_ORDINAL, text):
        return True
    marked = [token for token in tokens if any(map(str.isalnum, token))]
    if len(tokens) == 1:
        return not re.fullmatch(_NEARLY_A_NUMBER, text)
    # One number between ornaments, as in "--- 2 ---".
    return not marked or (
        len(marked) == 1 and marked[0] not in (tokens[0], tokens[-1]) and len(tokens[0]) > 1
    )


def announces_answers(heading: list[str]) -> bool:
    """Whether the answers may be on the lines below this heading, and not on its own."""
    text = " ".join(heading)
    return bool(re.search(_ANSWER, text) or text == "→") and not re.search(r"[:=→] [0-9]", text)


def numbers_of(tokens: list[str], line: int) -> list[int]:
    """The numbers of a row, without a label before them or a remark after them."""
    start, end = _longest_run(tokens)
    before, after = tokens[:start], tokens[end:]
    has_label = bool(before) and (
        before[-1] in ":=→"
        or bool(re.fullmatch(_ORDINAL, " ".join(before)))
        or (not is_number(before[0]) and bool(re.search(_WORD, " ".join(before))))
    )
    later_start, later_end = _longest_run(after)
    has_remark = bool(after) and (
        after[0] in "→("
        or ((after[0] in ":=" or bool(re.search(_WORD, after[0]))) and later_end - later_start < 3)
    )
    if start == end:
        has_label = has_remark = False
    return [read_number(token, line) for token in tokens[start * has_label : end if has_remark else None]]
