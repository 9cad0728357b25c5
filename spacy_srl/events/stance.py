"""What a text says of an event, and on whose word."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from .parts import Part

FACT, FALSE, REPORTED, DENIED = "fact", "false", "reported", "denied"
REQUIRED, FORBIDDEN, OPEN = "required", "forbidden", "open"


class Report(NamedTuple):
    cue: range
    source: range | None
    denies: bool = False
    narrow: bool = False  # as "allegedly" is: it leaves alone what the clause takes for granted


@dataclass(frozen=True)
class Stance:
    status: str = FACT  # apart from any report
    cue: range | None = None
    rule: str = "statement"
    report: Report | None = None
    supposed: bool = False  # it lies in a condition, or in what is only thought
    unreal: bool = False  # the nearest clause is neither a fact nor false
    ruled: bool = False  # because it is, or lies under, a modal, a duty or a condition

    def to(self, status: str, cue: range | None, rule: str) -> Stance:
        return replace(self, status=status, cue=None if status == FACT else cue, rule=rule)

    def final(self) -> Stance:
        """With a report folded into the status."""
        if self.report is None or self.status not in (FACT, FALSE):
            return self
        denied = self.report.denies != (self.status == FALSE)
        return self.to(DENIED if denied else REPORTED, self.report.cue, "report")


class Link(NamedTuple):
    """How a word hangs from the one above it."""

    word: int
    first: int  # of the series that it is in, which holds the link
    head: int
    above: Stance
    form: str
    marker: str
    slot: Part | None  # the argument of the head that it lies in
    sure: bool  # whether the learnt check is sure that it happened


def wide(report: Report | None) -> Report | None:
    return None if report is None or report.narrow else report._replace(denies=False)


def taken_for_granted(above: Stance) -> Stance:
    """What a clause takes for granted holds whether that clause does or not."""
    return Stance(rule="granted", report=wide(above.report), unreal=above.unreal, ruled=above.ruled)
