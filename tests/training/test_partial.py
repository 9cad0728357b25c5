"""A partial frame teaches the roles that it lists, and nothing about the others."""

from dataclasses import replace

import pytest

from spacy_srl.arrays.inventory import Inventory
from spacy_srl.arrays.settings import Settings
from spacy_srl.arrays.targets import training_batch

from ..toy import CORPUS, joint, roles, tagger, train, without

torch = pytest.importorskip("torch")


def only(role, sentence, partial=True):
    frames = (
        replace(f, arguments=tuple(a for a in f.arguments if a.role == role), partial=partial)
        for f in sentence.frames
    )
    return replace(sentence, frames=tuple(frames))


def targets(sentences, network="joint"):
    inventory = Inventory(["ARG0", "ARG1", "ARGM-TMP", "C-ARG0", "C-V"], ["verb"], spans=True)
    return training_batch(sentences, sentences, Settings(network), inventory).gold


def test_only_unlisted_roles_are_open():
    gold = targets([only("ARG0", CORPUS[0]), CORPUS[1], only("ARG1", CORPUS[2])])
    assert gold.open_roles.tolist() == [[0, 1, 1, 0, 1], [0, 0, 0, 0, 0], [1, 0, 1, 1, 0]]
    assert gold.exhaustive.tolist() == [False, True, False]
    assert targets(CORPUS[:3]).open_roles is None


def test_the_tagger_may_give_other_words_any_open_role():
    [allowed] = targets([only("ARG0", CORPUS[0])], "tagger").bio
    tags = [row.nonzero()[0].tolist() for row in allowed]
    assert tags == [[1], [2], *[[0, 3, 4, 5, 6, 9, 10]] * 5]


@pytest.mark.parametrize("model", [joint(), tagger()], ids=["joint", "tagger"])
def test_frames_that_each_list_one_role_add_up(model):
    sentence = CORPUS[0]
    # Were the other roles absent, each would be denied twice as often as it is taught.
    parts = [only(role, sentence) for role in ("ARG0", "ARG1", "ARGM-TMP")]
    frame = train(model, parts, steps=50)(" ".join(sentence.words))[2]._.srl
    assert roles(frame) == {"ARG0": "the cook", "ARG1": "a pie", "ARGM-TMP": "today"}
    assert min(argument.score for argument in frame.arguments) > 0.8


@pytest.mark.parametrize("unknown", ["span", "head"])
def test_a_role_that_is_not_listed_costs_nothing(unknown):
    from spacy_srl.training.reader import make_examples

    sentences = without(unknown, CORPUS[:2])
    nlp = train(joint(), sentences, steps=50)

    def loss(partial):
        examples = make_examples(nlp, [only("ARG0", s, partial) for s in sentences])
        return nlp.update(list(examples), sgd=False)["joint_srl"]

    assert loss(True) < 0.1 * loss(False)
