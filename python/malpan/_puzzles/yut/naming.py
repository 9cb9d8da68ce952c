"""Sorts the failed moves of a dice yut program by the rule that they break."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..._cases.space import CaseSpace
from ..._messages import Message
from ..._native import Change
from ..._values.finding import Kind
from ..._values.part import PartName
from ..._values.types import Dice
from .plays import GOAL
from .scenarios import PlayResult, Scenarios
from .steering import SteeredProgram

_MOST_CHANGES = 4
"""With more, a heap of typos would pass for the cause of one other fault."""
_PARTS: dict[str, PartName] = {
    "wrong-points": "points",
    "cannot-jump": "blocking",
    "squares-known-by-points": "blocking",
    "thirties-block": "blocking",
    "piece-never-moved": "search",
}
"""These changes also spoil the tests of other parts."""


class Violation(NamedTuple):
    """Failures that have one cause."""

    part: PartName
    outcomes: list[PlayResult]
    claims: list[Message] = []  # noqa: RUF012
    name: str | None = None
    is_rare: bool = False


def violations(space: CaseSpace[Dice], steered: SteeredProgram, scenarios: Scenarios) -> list[Violation]:
    """Those that a change to the rules gives exactly, and then the rest by part. A rare one comes last."""
    explained, left, found = _explaining(space, steered, scenarios), list(scenarios.failed), list[Violation]()
    while len(found) < _MOST_CHANGES and (violation := _widest(explained, left)):
        found.append(violation)
        left = [outcome for outcome in left if outcome not in violation.outcomes]
    by_part = defaultdict[PartName, list[PlayResult]](list)
    lands_rightly = any(outcome.part == "track" for outcome in left) and scenarios.goes_on_rightly()
    if lands_rightly:
        found = [
            one._replace(part="points") if one.part == "track" and not one.name else one for one in found
        ]
    for outcome in left:
        by_part[_part_of(outcome, scenarios, lands_rightly)].append(outcome)
    # A change that has no name, and leaves some of its part unexplained, may only be like the true fault.
    for violation in [violation for violation in found if not violation.name and violation.part in by_part]:
        found.remove(violation)
        by_part[violation.part] += violation.outcomes
    # A piece that has gone astray also misses points and the goal, and is not where another should meet it.
    if "track" in by_part:
        found = [violation for violation in found if violation.name]
        told = {outcome.play for violation in found for outcome in violation.outcomes}
        lone = [outcome for outcome in scenarios.failed if outcome.play.is_lone and outcome.play not in told]
        crashes = [outcome for outcome in lone if _crashes_into_goal(outcome)]
        astray = [outcome for outcome in lone if outcome not in crashes]
        by_part = defaultdict(list, {"track": astray or by_part["track"], "finishing": crashes})
    found = [*_joined(found), *(Violation(part, outcomes) for part, outcomes in by_part.items() if outcomes)]
    if any(violation.part == "track" for violation in found):
        # What is left of the other failures may be that piece's too. They are told once the track is mended.
        widest = [violation for violation in found if violation.part == "blocking" and violation.name][:1]
        found = [
            violation
            for violation in found
            if violation.part in ("track", "points")
            or violation in widest
            or _crashes_into_goal(violation.outcomes[0])
        ]
    return sorted(found, key=lambda violation: (violation.is_rare, violation.part not in ("track", "points")))


def _explaining(
    space: CaseSpace[Dice], steered: SteeredProgram, scenarios: Scenarios
) -> dict[Change, list[PlayResult]]:
    """By each change that agrees with every play that passed, the failures that it gives."""

    def agreeing(outcome: PlayResult, changes: list[Change]) -> list[Change]:
        play, seen = outcome.play, outcome.observation
        replays = space.models.replay(play.dice, play.line, changes)
        # Thousands of changes give a few dozen results.
        agreed = {
            (moves, score)
            for moves, score in set(replays)
            if (
                seen.number == score
                if moves == len(play.moves)
                else moves < play.tested and steered.gives_up(seen, score)
            )
        }
        return [change for change, replay in zip(changes, replays, strict=True) if replay in agreed]

    catalogue = [change for change in space.models.catalogue() if change.claims] if scenarios.failed else []
    explained = defaultdict[Change, list[PlayResult]](list)
    for outcome in scenarios.failed:
        for change in agreeing(outcome, catalogue):
            explained[change].append(outcome)
    changes = [change for change in catalogue if change in explained]
    if steered.planner.pieces == 1:
        # With no other piece to meet, a wrong arrow looks just like wrong points or a move that is left out.
        changes = [change for change in changes if not _is_unnamed_detour(change, explained[change])]
    for outcome in scenarios.passed if changes else ():
        changes = agreeing(outcome, changes)
    return {change: explained[change] for change in changes}


def _is_unnamed_detour(change: Change, outcomes: Sequence[PlayResult]) -> bool:
    is_of_track = change.claims[0].key not in _PARTS and any(one.part == "track" for one in outcomes)
    return is_of_track and not change.name


def _widest(explained: dict[Change, list[PlayResult]], left: Sequence[PlayResult]) -> Violation | None:
    """The violation of the change that gives the most failures. It claims only what all its equals do."""
    plays = {outcome.play for outcome in left}
    covers = {
        change: [one for one in outcomes if one.play in plays] for change, outcomes in explained.items()
    }
    leader = max(covers, key=lambda change: len(covers[change]), default=None)
    if leader is None or not covers[leader]:
        return None
    rivals = [
        change
        for change in covers
        if len(covers[change]) == len(covers[leader]) and covers[change] == covers[leader]
    ]
    claims, name = shared_claims(leader, rivals)
    if not claims:
        return _widest({change: explained[change] for change in explained if change not in rivals}, left)
    part = _PARTS.get(claims[0].key) or Counter(one.part for one in covers[leader]).most_common(1)[0][0]
    if part == "finishing" and any(one.part == "track" for one in covers[leader]):
        part = "track"
    if part == "blocking" and claims[0].key not in _PARTS:
        # Some changes also let a piece that is home pass, which is a fault of its own in the source.
        covers[leader] = [one for one in covers[leader] if one.part != "finishing"]
    if all(one.play.ruling.target == GOAL for one in covers[leader]):
        part = "finishing"
    return Violation(part, covers[leader], claims, name, leader.is_rare)


def shared_claims(leader: Change, rivals: Sequence[Change]) -> tuple[list[Message], str | None]:
    """What all of some changes that fit alike say, and the name of the mistake if that is all of it."""
    claims = [claim for claim in leader.claims if all(claim in rival.claims for rival in rivals)]
    return (claims[:1], leader.name) if claims[:1] == leader.claims[:1] else (claims, None)


def kind_of(name: str | None, claims: Sequence[Message], seen: Kind) -> Kind:
    return "known-mistake" if name else "changed-rule" if claims else seen


def _joined(found: Sequence[Violation]) -> list[Violation]:
    """Joins the violations that have one part and one name. Typos in one part are one fault."""
    joined: dict[tuple[PartName, str | None], Violation] = {}
    for violation in found:
        if earlier := joined.get((violation.part, violation.name)):
            violation = earlier._replace(
                outcomes=earlier.outcomes + violation.outcomes, claims=earlier.claims + violation.claims
            )
        joined[violation.part, violation.name] = violation
    return list(joined.values())


def _crashes_into_goal(outcome: PlayResult) -> bool:
    return outcome.part == "finishing" and outcome.observation.ending == "failed"


def _part_of(outcome: PlayResult, scenarios: Scenarios, lands_rightly: bool) -> PartName:
    """The part that a failure is put down to.

    A piece does land on a square if every way there scores the same wrong points, or it goes on from there.
    """
    target = outcome.play.ruling.target
    gains = [
        scenarios.gain(one)
        for one in scenarios.failed
        if one.play.is_lone and one.play.ruling.target == target
    ]
    is_reached = any(one.play.ruling.target == target for one in scenarios.passed)
    is_misprint = len(gains) > 1 and len(set(gains)) == 1 and gains[0] and not is_reached
    is_of_points = outcome.part == "track" and (is_misprint or (lands_rightly and scenarios.gain(outcome)))
    return "points" if is_of_points else outcome.part
