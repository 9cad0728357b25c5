"""A Doc's words as a person reads them: whole across a line's end, and with entities decoded.

The Doc keeps its tokens, so a word may be several of them, and one token several words.
"""

from __future__ import annotations

import html
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from html.entities import html5
from typing import Any, NamedTuple

from spacy.attrs import IDX, SPACY
from spacy.tokens import Doc
from spacy.util import get_lang_class

from .hyphens import is_one_word

_BREAK = r"[ \t]*(?:(?:\r\n?|[\n\v\x85\u2028])\f?|\f)[ \t]*"
# It starts with one class, which Python scans for quickly.
_DAMAGE = re.compile(
    r"[-‐‑¬\xad&´`ʼ′‘â](?:"  # noqa: RUF001
    r"(?P<soft>(?<=\xad)|(?<=&)(?:shy|#173|#x[aA][dD]);)"
    rf"(?:-?{_BREAK}(?=\w)|(?<=\w\xad) (?=[a-z]))?"
    r"|(?<=&)(?:amp;)*(?P<entity>#\d{1,7}(?!\d);?|#[xX][\da-fA-F]{1,6};|[A-Za-z][A-Za-z\d]{1,31};)"
    rf"|(?<=\w[-‐‑¬])(?:(?P<wrap>{_BREAK})| )(?=\w)"  # noqa: RUF001
    r"|(?P<apostrophe>(?<=[A-Za-z][´`ʼ′‘])|(?<=[A-Za-z]â)€™)(?=(?i:[tsdm]|re|ve|ll)\b))"  # noqa: RUF001
)
_PART = re.compile(r"[\w-]{1,60}")
_LONGEST_RUN = 100  # of characters without a space: the tokenizer's time grows with their square


class Words(NamedTuple):
    """Each list has an item a word. Whitespace tokens count as words here."""

    text: str
    offsets: list[int]  # in that text
    words: list[str]
    tokens: Sequence[int]  # the Doc's first token for the word
    ends: Sequence[int]  # and the token after its last

    def opens_token(self, word: int) -> bool:
        return not word or self.ends[word - 1] <= self.tokens[word]


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def read_words(doc: Doc) -> Words:
    texts = [token.text for token in doc]
    spaces, offsets = doc.to_array([SPACY, IDX]).T.tolist()
    # Quicker than doc.text, which makes a Token for each word.
    text = "".join([w + " " if space else w for w, space in zip(texts, spaces, strict=True)])
    written = Words(text, offsets, texts, range(len(doc)), range(1, len(doc) + 1))
    edits = list(_edits(text))
    return _mended(written, edits) if edits else written


def _edits(text: str) -> Iterator[_Edit]:
    for found in _DAMAGE.finditer(text):
        start, end = found.span()
        if name := found["entity"]:
            if name[0] == "#" or name in html5:
                yield _Edit(start, end, html.unescape("&" + name))
        elif found["apostrophe"] is not None:
            yield _Edit(start, end, "'")
        elif found["soft"] is not None:
            yield _Edit(start, end, "")
        else:
            before = _PART.match(text[max(0, start - 60) : start][::-1])
            after = _PART.match(text, end)
            assert before and after  # the pattern has looked at a letter of each
            if is_one_word(before[0][::-1], after[0], wrapped=bool(found["wrap"])):
                yield _Edit(start, end, "")
            elif found["wrap"] and after[0] not in ("and", "or", "nor"):  # "pre- and post-war"
                yield _Edit(start, end, "-")


def _mended(written: Words, edits: Sequence[_Edit]) -> Words:
    """The tokens that the edits touch are tokenised anew. The others stay as they are."""
    text, offsets = written.text, written.offsets
    parts: list[str] = []
    rows: list[tuple[int, str, int, int]] = []
    done = position = shift = 0

    def copy(end: int) -> None:
        rows.extend((offsets[i] + shift, written.words[i], i, i + 1) for i in range(done, end))

    for first, end, group in _groups(written, edits):
        copy(first)
        start, stop = offsets[first], offsets[end - 1] + len(written.words[end - 1])
        stop = max(stop, group[-1].end)
        piece, origins = _apply(text, start, stop, group)
        for at, word in _tokenise(piece):
            tokens = (origins[at][0], origins[at + len(word) - 1][1] - 1)
            low, high = (bisect_right(offsets, character) for character in tokens)
            rows.append((start + shift + at, word, low - 1, high))
        parts += text[position:start], piece
        done, position, shift = end, stop, shift + len(piece) - (stop - start)
    copy(len(offsets))
    columns: list[Any] = [[row[i] for row in rows] for i in range(4)]
    return Words("".join(parts) + text[position:], *columns)


def _groups(written: Words, edits: Sequence[_Edit]) -> list[tuple[int, int, list[_Edit]]]:
    """Runs of tokens, each with its edits, and with the tokens that adjoin those."""
    groups: list[tuple[int, int, list[_Edit]]] = []
    for edit in edits:
        adjoins = bool(written.text[edit.start - 1 : edit.start].strip())
        first = bisect_right(written.offsets, edit.start - adjoins) - 1
        end = bisect_right(written.offsets, edit.end)
        earlier: list[_Edit] = []
        if groups and first < groups[-1][1]:
            first, _, earlier = groups.pop()
        earlier.append(edit)
        groups.append((first, end, earlier))
    return groups


def _apply(
    text: str, start: int, stop: int, edits: Sequence[_Edit]
) -> tuple[str, list[tuple[int, int]]]:
    """This stretch of the text as it reads, and where each of its characters was written."""
    parts: list[str] = []
    origins: list[tuple[int, int]] = []
    for edit in (*edits, _Edit(stop, stop, "")):
        parts += text[start : edit.start], edit.text
        origins += ((i, i + 1) for i in range(start, edit.start))
        size = len(text[edit.start : edit.end].rstrip())  # a hyphen, without the line's end
        origins += [(edit.start, edit.start + size)] * len(edit.text)
        start = edit.end
    return "".join(parts), origins


def _tokenise(text: str) -> Iterator[tuple[int, str]]:
    for run in re.finditer(r"\S+", text):
        if len(run[0]) > _LONGEST_RUN:
            yield run.start(), run[0]
        else:
            yield from ((run.start() + token.idx, token.text) for token in _tokenizer()(run[0]))


@cache
def _tokenizer() -> Any:
    """A Doc does not know its own. English's parts "did" from "n't", and suits most languages."""
    return get_lang_class("en")().tokenizer
