"""The frame files tell a model how a verb that it never saw numbers its roles."""

from dataclasses import replace

import pytest

from spacy_srl import SRLError
from spacy_srl.corpus import write
from spacy_srl.training.export import pack_component

from ..toy import clause, encoder, joint, roles, tagger, train

pytest.importorskip("onnx")

# Each verb, and the number of its object. Nothing in a verb's spelling gives that away.
SEEN = {"ab": 1, "ba": 2, "cd": 2, "dc": 1, "ac": 1, "ca": 2, "bd": 2, "db": 1}
UNSEEN = {"ad": 2, "da": 1, "bc": 1, "cb": 2}


def sentence(verb, number):
    found = clause("cook", verb, verb, "pie")
    subject, thing, time = found.frames[0].arguments
    arguments = subject, replace(thing, role=f"ARG{number}"), time
    return replace(found, frames=(replace(found.frames[0], arguments=arguments),))


@pytest.fixture
def frames(tmp_path):
    rolesets = (
        f'<roleset id="{verb}.01"><alias pos="v">{verb}</alias><role n="0" f="PAG"/>'
        f'<role n="{number}" f="PPT"><rolelink resource="VerbNet">theme</rolelink></role></roleset>'
        for verb, number in (SEEN | UNSEEN).items()
    )
    (tmp_path / "all.xml").write_text(f"<frameset>{''.join(rolesets)}</frameset>")
    write([sentence("ab", 1)], tmp_path / "examples.jsonl")
    return {"frames": str(tmp_path), "frame_examples": str(tmp_path / "examples.jsonl")}


@pytest.mark.parametrize("reader_width", [0, 8])
def test_traits_carry_over_to_unseen_verbs(tiny_encoder, frames, reader_width):
    corpus = [sentence(*pair) for pair in SEEN.items()]
    nlp = train(joint(encoder(tiny_encoder), reader_width=reader_width), corpus, **frames)
    inventory = pack_component(nlp).model.attrs["inventory"]
    traits = [inventory.values["trait"][i - 1] for i in inventory.traits["ab.01"][1]]
    assert traits == ["ARG1", "is PPT", "is theme", "next", "opens a"]
    for verb, number in UNSEEN.items():
        assert roles(nlp(f"the cook {verb} a pie today .")._.srl[0])[f"ARG{number}"] == "a pie"


def test_examples_need_frames_and_a_joint_model(frames):
    for model, options in (joint(), frames | {"frames": None}), (tagger(), frames):
        with pytest.raises(SRLError, match="frame_examples needs"):
            train(model, steps=0, **options)
