"""A packed model agrees with the torch model that it came from."""

import numpy as np
import pytest
import spacy

from spacy_srl import SRLError
from spacy_srl.arrays import calibration
from spacy_srl.cli import main
from spacy_srl.corpus import write
from spacy_srl.training.export import pack_component

from ..toy import CORPUS, encoder, joint, save_encoder, scores, summary, tagger, train

pytest.importorskip("onnx")
pytest.importorskip("spacy_transformers")

TEXTS = ["the boy picked up a coin today .", "her sale failed", "good morning"]
POOLING = {"@layers": "reduce_mean.v1"}
SPANS = {"@span_getters": "spacy-transformers.doc_spans.v1"}


def check_packing(nlp):
    expected = [summary(doc) for doc in nlp.pipe(TEXTS)]
    assert scores(nlp)["srl_uniform_f"] == 1
    assert pack_component(nlp).model.name == "srl_packed"
    assert [summary(doc) for doc in nlp.pipe(TEXTS)] == expected
    return expected


@pytest.mark.parametrize("kind", ["roberta", "distilbert"])
def test_other_encoders(kind, tmp_path):
    model = joint(
        encoder(str(save_encoder(tmp_path, kind))),
        lstm_depth=1,
        lstm_width=8,
        char_width=8,
        word_width=4,
    )
    check_packing(train(model))


def test_the_tagger(tiny_encoder):
    check_packing(train(tagger(encoder(tiny_encoder)), steps=80))


def test_spacy_transformers_inline(tiny_encoder):
    tok2vec = {"@architectures": "spacy-transformers.Tok2VecTransformer.v3", "name": tiny_encoder}
    tok2vec |= {"pooling": POOLING, "get_spans": SPANS, "tokenizer_config": {}}
    nlp = train(joint(tok2vec, reader_width=8))
    assert nlp(" ")._.srl == []
    copy = spacy.blank("en")
    copy.add_pipe("joint_srl", config={"model": joint(tok2vec, reader_width=8)})
    assert copy.from_bytes(nlp.to_bytes())(TEXTS[0])._.srl == nlp(TEXTS[0])._.srl
    check_packing(nlp)


def test_spacy_transformers_listener(tiny_encoder):
    nlp = spacy.blank("en")
    nlp.add_pipe("transformer", config={"model": {"name": tiny_encoder}})
    listener = {"@architectures": "spacy-transformers.TransformerListener.v1", "pooling": POOLING}
    with pytest.warns(UserWarning, match="listened to transformer"):
        check_packing(train(joint(listener), nlp=nlp, steps=120))
    assert nlp.pipe_names == ["joint_srl"]


def test_other_tok2vecs_are_refused():
    with pytest.raises(SRLError, match="one transformer"):
        pack_component(train(joint(), steps=0))


def test_the_command_calibrates_and_both_back_ends_read_the_result(
    tiny_encoder, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(calibration, "FEWEST", 0)
    nlp = train(joint(encoder(tiny_encoder), reader_width=8, scaffold=0.1))
    trained, packed, dev = (str(tmp_path / name) for name in ("trained", "packed", "dev.jsonl"))
    nlp.to_disk(trained)
    write(CORPUS, dev)
    assert main(["export", trained, trained]) == main(["export", trained, str(tmp_path)]) == 1
    assert main(["export", trained, packed]) == 0
    (tmp_path / "packed" / "notes").write_text("mine")
    assert main(["export", trained, packed, "--calibrate", dev]) == 0
    assert (tmp_path / "packed" / "notes").read_text() == "mine"
    assert main(["export", packed, trained]) == 1
    assert "100.0 trained, 100.0 packed" in capsys.readouterr().err
    for backend in "onnx", "torch":
        loaded = spacy.load(packed, config={"components.joint_srl.backend": backend})
        assert summary(loaded(TEXTS[0])) == summary(nlp(TEXTS[0]))
        fitted = loaded.get_pipe("joint_srl").model.attrs["inventory"].calibration
        assert fitted["argument"] != [1, 0]


def test_calibration_recovers_a_known_distortion():
    random = np.random.default_rng(0)
    raw = random.uniform(0.01, 0.99, 20_000)
    right = random.random(len(raw)) < calibration.calibrated(raw, [0.5, -0.4])
    fitted = calibration.fit(list(zip(raw, right, strict=True)))
    assert fitted == pytest.approx([0.5, -0.4], abs=0.04)
    after = calibration.calibrated(raw, fitted)
    errors = [calibration.expected_error(list(zip(s, right, strict=True))) for s in (raw, after)]
    assert errors[1] < 0.02 < 0.1 < errors[0]
    assert calibration.uncalibrated(after[0], fitted) == pytest.approx(raw[0])
