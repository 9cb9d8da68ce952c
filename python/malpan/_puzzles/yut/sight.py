"""What the numbers that a dice yut program passes down its recursion say about its wrong answer.

Positions are stored in too many ways to read, but the score is a plain integer, and its steps are the points
of the squares landed on. A number counts as the score if it begins with the points of the first die,
falls again as the search backs up, which the best score so far never does, and its highest value is the
program's answer or the right one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

from ..._finding import Finding, Place, Scene
from ..._messages import Message
from ..._run.watch.trace import SHORT, Site, Trace, length
from ..._solve import solve_yut
from ..._types import Step
from .picture import name
from .scene import Position, scene

_FIRST_CALLS = 40
_MOST_PLAYS = 200
_LINES_AFTER_A_CALL = 4


@dataclass(slots=True)
class _Play:
    """All the calls that share one sequence of scores."""

    line: int = 0
    """That of the first such call."""
    next: dict[int, _Play] = field(default_factory=dict)
    """By the new score."""

    def reaching(self, wanted: int, scores: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
        for score, play in self.next.items():
            yield from [(*scores, score)] if score == wanted else play.reaching(wanted, (*scores, score))

    def after(self, scores: tuple[int, ...]) -> _Play:
        return self.next[scores[0]].after(scores[1:]) if scores else self

    def height(self) -> int:
        return max((1 + play.height() for play in self.next.values()), default=0)


def explain(trace: Trace, start: Position, answer: int) -> Finding | None:
    best = solve_yut(start.dice, pieces=start.pieces)
    for entry, plays, highest in _scores(trace, start.options()[0][2], {answer, best.score}):
        sites = [
            site
            for site in trace.sites
            if site.function == entry.function and entry.function.name in site.calls
        ]
        if highest == answer > best.score:
            return _wrong_move(plays, start, answer, sites)
        if highest == answer:
            return _missed_play(plays, start, best.moves, sites)
        if any(
            _first_illegal(start, scores) is None for scores in islice(plays.reaching(highest), _MOST_PLAYS)
        ):
            said = Message("saw-missed-score", score=highest, answer=answer)
            return Finding("missed-answer", (Scene(said),), Place.top_of(entry.function))
    return None


def _scores(trace: Trace, first_points: int, wanted: set[int]) -> Iterator[tuple[Site, _Play, int]]:
    """Each number that behaves like the score: its function, its plays, and its highest value."""
    numbers, calls = trace.numbers(), defaultdict[int, list[tuple[int, int]]](list)
    widths = {}
    for site, depth, start, end in trace.records():
        calls[site].append((depth, start))
        widths[site] = end - start
    for site, entries in calls.items():
        for column in range(1, widths[site]):
            early = (numbers[start + column] for _, start in entries[:_FIRST_CALLS])
            if next(filter(None, early), 0) != first_points:
                continue
            if (highest := max(numbers[start + column] for _, start in entries)) not in wanted:
                continue
            if all(one <= other for one, other in pairwise(numbers[start + column] for _, start in entries)):
                continue
            root = _Play()
            stack = [(0, root)]
            for depth, start in entries:
                while stack[-1][0] >= depth:
                    stack.pop()
                play, score = stack[-1][1], numbers[start + column]
                if score or play is not root:  # The first calls come before the first move.
                    play = play.next.get(score) or play.next.setdefault(score, _Play(numbers[start]))
                stack.append((depth, play))
            yield trace.sites[site], root, highest


def _first_illegal(start: Position, scores: tuple[int, ...]) -> tuple[int, list[Position]] | None:
    """The first step that no legal play makes, and the positions that the steps before it may have led to."""
    positions = [start]
    for number, score in enumerate(scores):
        points = score - (scores[number - 1] if number else 0)
        following = {
            tuple(sorted(position.then(piece).squares())): position.then(piece)
            for position in (positions if number < len(start.dice) else ())
            for piece, step in position.options().items()
            if step[2] == points
        }
        if not following:
            return number, positions
        positions = list(following.values())
    return None


def _wrong_move(plays: _Play, start: Position, answer: int, sites: list[Site]) -> Finding | None:
    found = [
        (_first_illegal(start, scores), scores) for scores in islice(plays.reaching(answer), _MOST_PLAYS)
    ]
    _, number, scores, positions = min(
        (len(illegal[1]) > 1, illegal[0], scores, illegal[1]) for illegal, scores in found if illegal
    )
    points = scores[number] - (scores[number - 1] if number else 0)
    place = _place(sites, plays.after(scores[: number + 1]).line)
    if number == len(start.dice):
        return Finding(
            "wrong-move", (Scene(Message("saw-die-too-many", answer=answer, points=points)),), place
        )
    said = [Message("saw-scores", answer=answer, points=points)]
    refused = [
        (position, piece, position.why_not(piece)) for position in positions for piece in range(start.pieces)
    ]
    for position, piece, why in refused:
        if why and points and str(why.facts.get("square")).rstrip("'") == str(points):
            return Finding(
                "wrong-move", (scene(position, piece, [*said, Message("only-blocked", why=why)]),), place
            )
    said.append(Message("legal-moves", moves=tuple(map(_move, positions[0].options().items()))))
    said += [Message("no-passing")] * (points == 0)
    return Finding("wrong-move", (scene(positions[0], None, said),), place)


def _move(option: tuple[int, Step]) -> Message:
    piece, (_, _, points, path) = option
    return Message("legal-move", piece=piece, square=name(path[-1]), points=points)


def _missed_play(plays: _Play, start: Position, best_line: list[int], sites: list[Site]) -> Finding | None:
    position, play, score = start, plays, 0
    for piece in best_line:
        points = position.then(piece).steps()[-1][2]
        if score + points not in play.next:
            break
        position, play, score = position.then(piece), play.next[score + points], score + points
    else:
        return None
    # A program may add the last move's points without another call.
    if len(position.line) == plays.height() == len(start.dice) - 1:
        return None
    said = [Message("saw-never-moves", piece=piece), position.rule_for(piece)]
    legal = {step[2] for step in position.options().values()}
    strays = {other - score: call for other, call in play.next.items() if other - score not in legal}
    said += [Message("saw-strays", points=tuple(sorted(strays)))] * bool(strays)
    line = next((call.line for call in [*strays.values(), *play.next.values()]), play.line)
    return Finding("missed-play", (scene(position, piece, said),), _place(sites, line))


def _place(sites: list[Site], line: int) -> Place | None:
    """The lines that lead up to a recursive call: its function, its loop over the pieces, or their end."""
    if not sites:
        return None
    call = min(sites, key=lambda site: (not site.lines[0] <= line <= site.lines[1], length(site.lines)))
    spans = [call.function.lines, *(loop.lines for loop in call.loops[:1])]
    first, last = next((lines for lines in spans if length(lines) <= SHORT), spans[-1])
    last = min(last, max(call.lines[1] + _LINES_AFTER_A_CALL, first + SHORT - 1))
    return Place(call.function, (max(first, last - SHORT + 1), last))
