"""The real models, held to their card. `large` is downloaded and built if it is not cached."""

from collections import Counter

import pytest
import spacy

from scripts.cascade import remember_vectors
from scripts.ewt import join_split
from spacy_srl import ModelError
from spacy_srl.models import pretrained
from spacy_srl.pipeline.loading import load_pipeline
from spacy_srl.scoring import evaluate
from spacy_srl.training.evaluation import run_examples
from spacy_srl.training.reader import make_examples

from ..toy import roles

pytestmark = pytest.mark.slow

COLUMNS = "span", "head", "uniform", "predicate"
TEXTS = ["The bank sold its shares in March.", "Staff cuts demand review board rules change fears."]


def pipeline(name):
    nlp = load_pipeline(None, pretrained=name)
    try:
        nlp("Go.")
    except ModelError as error:
        if "--encoder FOLDER" not in str(error):
            raise
        pytest.skip(f"needs large's encoder: {error}")
    return nlp


def card(setting, name):
    """The scores in the card's table of accuracy, where each setting has a row for each model."""
    lines = (pretrained.BUNDLE / "README.md").read_text("utf-8").splitlines()
    first = next(i for i, line in enumerate(lines) if line.startswith(f"| {setting} |"))
    cells = [cell.strip() for cell in lines[first + pretrained.NAMES.index(name)].split("|")]
    assert cells[2] == f"`{name}`"
    return {column: float(cell) for column, cell in zip(COLUMNS, cells[3:], strict=False) if cell}


@pytest.mark.parametrize("name", pretrained.NAMES)
def test_a_model_scores_what_its_card_says(name, shared):
    nlp, sentences = pipeline(name), list(join_split(shared / "data", "test", Counter()))
    remember_vectors(nlp)
    for setting, given in ("given predicates", True), ("end to end", False):
        scores = evaluate(run_examples(nlp, make_examples(nlp, sentences, given=given)).pairs)
        expected = card(f"EWT test, {setting}", name)
        found = {column: 100 * scores[column]["f1"] for column in expected}
        assert len(found) >= 3 and found == pytest.approx(expected, abs=0.5)


def test_large_labels_text_and_a_saved_copy_does_the_same(nlp, tmp_path, monkeypatch):
    large = pipeline("large")
    docs = list(large.pipe(TEXTS))
    expected = {"ARG0": "The bank", "ARG1": "its shares", "ARGM-TMP": "in March"}
    assert roles(next(frame for frame in docs[0]._.srl if frame.roleset == "sell.01")) == expected
    assert docs[1]._.srl != nlp(TEXTS[1])._.srl
    large.to_disk(tmp_path)
    monkeypatch.setattr(pretrained, "read", None)
    copy = spacy.load(tmp_path)
    assert [copy(text)._.srl for text in TEXTS] == [doc._.srl for doc in docs]
