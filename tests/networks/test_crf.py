import itertools

import numpy as np
import pytest

from spacy_srl.arrays.tags import legal_moves, tagged_arguments, viterbi


@pytest.mark.parametrize("one_sequence", [True, False])
def test_the_crf_survives_an_illegal_annotation(one_sequence):
    torch = pytest.importorskip("torch")
    from spacy_srl.networks.crf import CRF

    crf, emissions = CRF(2), torch.ones(1, 9, 5, requires_grad=True)
    allowed = torch.eye(5, dtype=torch.bool)[[2, 4] * 4 + [0]][None]  # every I lacks its B
    allowed[0, -1, 1] = not one_sequence
    crf.loss(emissions, allowed, torch.tensor([9])).backward()
    assert emissions.grad.abs().max() <= 1.001 and crf.moves.grad.isfinite().all()


@pytest.mark.parametrize("length", [1, 2, 4])
def test_the_crf_against_brute_force(length):
    torch = pytest.importorskip("torch")
    from spacy_srl.networks.crf import CRF

    torch.manual_seed(length)
    crf, padded = CRF(2), 2 * torch.randn(1, 5, 5)
    padded[0, :, 0] -= 3
    torch.nn.init.normal_(crf.moves)
    emissions, moves = padded[0, :length].numpy(), crf.transitions().detach().numpy()
    scores = {
        path: sum(
            moves[a, b] + emissions[i, b] for i, (a, b) in enumerate(itertools.pairwise((0, *path)))
        )
        for path in itertools.product(range(5), repeat=length)
        if all(legal_moves(2)[move] for move in itertools.pairwise((0, *path)))
    }
    total, best = np.logaddexp.reduce(list(scores.values())), max(scores, key=scores.get)
    lengths = torch.tensor([length])
    assert crf.log_partition(padded, lengths).item() == pytest.approx(total, abs=1e-4)
    assert tuple(viterbi(emissions, moves)) == best
    allowed = torch.eye(5, dtype=torch.bool)[[*best, *[0] * (5 - length)]][None]
    assert crf.loss(padded, allowed, lengths).item() == pytest.approx(
        total - scores[best], abs=1e-4
    )
    assert crf.loss(padded, allowed | (torch.arange(5) == 0), lengths).item() == pytest.approx(
        total - np.logaddexp.reduce([s for p, s in scores.items() if _within(p, best)]), abs=1e-4
    )
    arguments = list(tagged_arguments(emissions, moves, np.zeros(length), ["A", "B"]))
    assert len(arguments) == sum(tag % 2 for tag in best) > 0
    for argument in arguments:
        start, end = argument.span
        having = [
            np.exp(score - total)
            for path, score in scores.items()
            if path[start:end] == best[start:end] and path[end : end + 1] != (best[start] + 1,)
        ]
        assert argument.score == pytest.approx(sum(having), abs=1e-4)


def _within(path, best):
    return all(tag in (0, other) for tag, other in zip(path, best, strict=True))
