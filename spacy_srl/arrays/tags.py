"""The tagger's BIO sequences: tag 0 is ``O``, then each role has its ``B`` and its ``I``."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from ..records import Argument


def legal_moves(roles: int) -> np.ndarray:
    """(from, to): ``I`` follows the ``B`` or ``I`` of its own role. A sentence follows an O."""
    tags = np.arange(1 + 2 * roles)
    inside = (tags > 0) & (tags % 2 == 0)
    return ~inside | (tags[:, None] == tags) | (tags[:, None] == tags - 1)


def allowed_tags(
    arguments: np.ndarray,
    spans_known: np.ndarray,
    length: int,
    roles: int,
    open_roles: np.ndarray | None = None,
) -> np.ndarray:
    """(P, N, tags): the tags that the annotation allows. The arrays are as in ``Targets``.

    With spans that is one tag a word. With heads alone, any span around each head will do.
    Outside the listed arguments, a word may also have any role that is open.
    """
    allowed = np.zeros((len(spans_known), length, 1 + 2 * roles), bool)
    allowed[..., 0] = True
    if open_roles is not None:
        allowed[..., 1:] = open_roles.repeat(2, axis=1)[:, None]
    for p, _, _, _, role in arguments[~spans_known[arguments[:, 0]]]:
        allowed[p, :, 2 * role - 1 : 2 * role + 1] = True
    for p, first, last, _, role in arguments:
        allowed[p, first : last + 1] = False
        allowed[p, first, 2 * role - 1] = True
        allowed[p, first + int(spans_known[p]) : last + 1, 2 * role] = True
    return allowed


def viterbi(emissions: np.ndarray, transitions: np.ndarray) -> list[int]:
    """The best tags for (N, tags) emissions."""
    best, pointers = transitions[0] + emissions[0], []
    arriving, tags = transitions.T.copy(), np.arange(len(transitions))  # rows are faster to search
    for scores in emissions[1:]:
        options = arriving + best
        pointers.append(options.argmax(1))
        best = options[tags, pointers[-1]] + scores
    path = [int(best.argmax())]
    for pointer in reversed(pointers):
        path.append(int(pointer[path[-1]]))
    return path[::-1]


def tagged_arguments(
    emissions: np.ndarray, transitions: np.ndarray, heads: np.ndarray, roles: Sequence[str]
) -> Iterator[Argument]:
    """The spans of the best sequence, each scored by its marginal probability under the CRF."""
    path = viterbi(emissions, transitions)
    weights = np.exp(emissions.astype(np.float64) - emissions.max(-1, keepdims=True))
    moves = np.exp(transitions.astype(np.float64))
    # Forward and backward sums, both rescaled by the forward sum at each word.
    forward, backward = np.zeros_like(weights), np.ones_like(weights)
    for i in range(len(path)):
        forward[i] = (forward[i - 1] @ moves if i else moves[0]) * weights[i]
        total = forward[i].sum()
        forward[i] /= total
        weights[i] /= total
    for i in reversed(range(len(path) - 1)):
        backward[i] = moves @ (weights[i + 1] * backward[i + 1])
    for start, tag in enumerate(path):
        if tag % 2:
            end, score = start + 1, forward[start, tag]
            while end < len(path) and path[end] == tag + 1:
                score *= moves[path[end - 1], tag + 1] * weights[end, tag + 1]
                end += 1
            if end < len(path):
                onwards = moves[path[end - 1]] * weights[end] * backward[end]
                onwards[tag + 1] = 0
                score *= onwards.sum()
            head = start + int(heads[start:end].argmax())
            yield Argument(roles[tag // 2], (start, end), head, min(1.0, float(score)))
