"""Whether a line break ends a sentence, as after a heading, or only wraps one."""

from __future__ import annotations

import re
from bisect import bisect_right
from itertools import takewhile

from .abbreviations import FUNCTION_WORDS, opens_clause, opens_sentence

_LINE_END = re.compile(r"\r\n?|[\n\v\x85\u2028]")
_BULLET = re.compile(r"[-*+–—·○]\s|[•‣◦▪●■□☐✓✔➢→]|#{1,6}\s|\[[ xX]\]\s|\|")
_NUMBERED = re.compile(
    r"(?:Step\s)?[(\[]?(\d{1,3}(?:\.\d{1,2})*|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})(?:[.)\]]\s|\.\)\s)"
    r"|Step\s\d+\b|\d{1,2}(?:\.\d{1,2})+\s[A-Z]"
)
_ALONE = re.compile(r"#{1,6}\s.*|[-=*_~]{3,}|\|.*\||\*\*[^*]+\*\*:?")  # Markdown's own lines
_FIELD = re.compile(r"[A-Z][\w-]*(?: [\w-]+)?:\s")
_GREETING = re.compile(
    r"(?:Dear|Hi|Hello|Hey|Good \w+)\b[^,]{0,40},"
    r"|(?:\w+ )?(?i:regards|wishes|sincerely|faithfully|truly|thanks|thank you|cheers|best),"
)
# What headings and headlines do without: a plain subject, articles and the past tense.
_SUBJECT = re.compile(r"(?:The|An?|He|She|It|They|We|I)\s\S+\s")
_PROSE = re.compile(rf"^{_SUBJECT.pattern}|\s(?:the|an?|was|were|had|said|told)\s")
_ENDS_IN_NAME = re.compile(rf"(?={_SUBJECT.pattern}).*\s(?:was|were|had|\w+ed)\s(?:.*\s)?[A-Z]\w+$")
_DANGLING = re.compile(r"\s\S+\s(?:[a-z]+[^e\W]ed|several|many|other|next|last|two|former)$")
_QUOTE_OR_TITLE = re.compile(r"\W|\w+ [A-Z]")
_PARTICLES = ("in", "on", "over", "through", "around")
_STOPPED = re.compile(r"[.!?]\W{0,2}$")
_SHORT = 32  # text is seldom wrapped as narrowly as this
_WIDEST = 130  # nor as widely as this


class Lines:
    """A text's lines, with the labels of those that look like a list's items."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(end.end() for end in _LINE_END.finditer(text))]
        self._lines = [line.strip() for line in _LINE_END.split(text)]
        self._labels = {found[1] for line in self._lines if (found := _NUMBERED.match(line))}

    def separate(self, position: int, sentence: int, *, punctuated: bool) -> bool:
        """Whether the line at ``position`` leaves the sentence that started at ``sentence``.

        ``punctuated`` says that the line before ends in a stop that ends no sentence.
        """
        i = bisect_right(self._starts, position) - 1
        above, below = self._lines[i - 1], self._lines[i]
        if _ALONE.fullmatch(above) or _ALONE.fullmatch(below):
            return True
        full = self._is_full(i)
        if _BULLET.match(below):
            # A wrapped line may start with a dash, but then no line near it does.
            near = self._lines[max(0, i - 5) : i + 6]
            return not full or below[0] not in "-–—" or sum(s[:1] == below[0] for s in near) > 1
        whole = sentence >= self._starts[i - 1] and self._opens_line(sentence, i - 1)
        if (item := _NUMBERED.match(below)) and self._is_item(item[1], above, whole):
            return True
        if punctuated:
            return False
        if whole and _GREETING.fullmatch(above):
            return True
        if _FIELD.match(below) and _FIELD.match(above):
            return True
        if above.endswith(":"):
            return not full and (not below[0].islower() or self._in_list(i + 1))
        if not below.lstrip("\"'“‘*_")[:1].isupper():
            return whole and (self._in_list(i) or (below[0].isdigit() and _is_title(above)))
        if _unfinished(above):
            command = above.rsplit(maxsplit=1)[-1] in _PARTICLES
            return (
                whole and command and not full and (opens_sentence(below) or self._is_unstopped(i))
            )
        if opens_clause(below) and not (full and _QUOTE_OR_TITLE.match(below)):
            return True
        if full:
            return whole and not _PROSE.search(above) and _leaves_no_name(above, below)
        return self._stands_alone(i, whole)

    def _opens_line(self, sentence: int, i: int) -> bool:
        """Whether the line holds nothing but the sentence, and perhaps some indentation."""
        return self._starts[i + 1] - sentence >= len(self._lines[i])

    def _is_item(self, label: str | None, above: str, whole: bool) -> bool:
        """A wrapped line may start with a number too: "on page / 12. Then"."""
        if label is None or not (label.isdigit() or len(label) == 1):
            return not _unfinished(above) or above.endswith((",", "and", "or"))
        if label.isdigit():
            neighbours = {str(int(label) - 1), str(int(label) + 1)}
        else:
            neighbours = {chr(ord(label) - 1), chr(ord(label) + 1), label * 2}
        return bool(neighbours & self._labels) or (
            label in ("1", "a") and not _unfinished(above) and (whole or above.endswith(":"))
        )

    def _in_list(self, i: int) -> bool:
        """Whether this line and the one above are among short items that have no markers."""
        near = [line for line in self._lines[max(0, i - 2) : i + 2] if line]
        return (
            len(near) >= 3
            and all(line.endswith(":") or _is_bare_item(line) for line in near)
            and not _unfinished(self._lines[i - 1])
            and not self._runs_to_a_stop(i)
        )

    def _runs_to_a_stop(self, i: int) -> bool:
        """Whether lines in lower case lead from here to a stop, as in a narrow column of prose."""
        run = takewhile(lambda line: line[:1].islower(), self._lines[i : i + 12])
        return any(_STOPPED.search(line[-3:]) or ". " in line for line in run)

    def _is_full(self, i: int) -> bool:
        """Whether the text here is wrapped, and the line above is as long as that makes a line."""
        lines = self._lines
        widths = [
            len(lines[n])
            for n in range(max(0, i - 4), min(len(lines) - 1, i + 3))
            if _SHORT - 8 <= len(lines[n]) <= _WIDEST
            and (lines[n + 1][:1].islower() or (lines[n + 1] and _unfinished(lines[n])))
        ]
        width, above, word = max(widths, default=0), lines[i - 1], lines[i].split(maxsplit=1)[0]
        return len(above) <= width + 15 and len(above) + len(word) >= 0.9 * width > 0

    def _stands_alone(self, i: int, whole: bool) -> bool:
        """Whether the line above is a heading or an item, if the next starts with a capital."""
        above, below = self._lines[i - 1], self._lines[i]
        width = max(map(len, self._lines[max(0, i - 3) : i + 3]))
        if width > _WIDEST:
            return True
        if not whole:
            return opens_sentence(below) and len(above) < 0.7 * width
        if _is_title(above) or _FIELD.match(below):
            return True
        if opens_sentence(below) and not _ENDS_IN_NAME.match(above):
            return True
        if _SUBJECT.match(above) or (_PROSE.search(above) and len(above) >= _SHORT):
            return self._is_unstopped(i) or len(above) + len(below.split()[0]) < width / 2
        if below.startswith("I "):
            return not _PROSE.search(above)
        if _DANGLING.search(above):
            return self._is_unstopped(i)
        # A name may go on from a long line.
        last = above.rsplit(maxsplit=1)[-1]
        return not last[0].isupper() or len(above) < max(_SHORT, 0.7 * width)

    def _is_unstopped(self, i: int) -> bool:
        """Whether the paragraph goes on in capitalised lines without stops, as a list does."""
        near = takewhile(bool, self._lines[i - 1 : i + 4])
        return all(line[0].isupper() and not _STOPPED.search(line[-3:]) for line in near)


def _unfinished(line: str) -> bool:
    last = line.rsplit(maxsplit=1)[-1] if line else ""
    return last.endswith((",", ";", "-", "–", "—", "(", "&")) or (
        last in FUNCTION_WORDS or (len(last) > 1 and last.lower() in FUNCTION_WORDS)
    )


def _leaves_no_name(above: str, below: str) -> bool:
    return above.rsplit(maxsplit=1)[-1].islower() and below[0].isalpha() and opens_sentence(below)


def _is_title(line: str) -> bool:
    words = [word for word in line.split() if word[0].isalpha() and word not in FUNCTION_WORDS]
    return bool(words) and not _unfinished(line) and all(word[0].isupper() for word in words)


def _is_bare_item(line: str) -> bool:
    return (
        len(line) < _SHORT
        and not _STOPPED.search(line)
        and line.split(maxsplit=1)[0] not in FUNCTION_WORDS
    )
