"""Training rounds subnormal numbers to zero, and leaves the user's own arithmetic as it was."""

import sys

import pytest

from spacy_srl.training.reader import make_examples

from ..toy import CORPUS, tagger, train

torch = pytest.importorskip("torch")

from spacy_srl.models.torch.model import get_network  # noqa: E402
from spacy_srl.models.torch.precision import without_subnormals  # noqa: E402

pytestmark = pytest.mark.skipif(
    not torch.set_flush_denormal(False), reason="this processor has no such mode"
)


def flushing():
    return sys.float_info.min / 2 == 0


def test_both_passes_of_an_update_have_none():
    nlp, seen = train(tagger(), steps=1), []
    layer = get_network(nlp.get_pipe("joint_srl").model).emissions
    layer.register_forward_hook(lambda *_: seen.append(flushing()))
    layer.register_full_backward_hook(lambda *_: seen.append(flushing()))
    nlp.update(list(make_examples(nlp, CORPUS)))
    assert seen == [True, True] and not flushing()


def test_the_callers_mode_comes_back_after_an_error():
    with pytest.raises(KeyError), without_subnormals():
        with without_subnormals():
            pass
        assert flushing()
        raise KeyError
    assert not flushing()
