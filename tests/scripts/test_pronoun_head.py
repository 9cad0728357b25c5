"""Fitting the pronoun head, on a few texts in each corpus's format."""

import shutil

import numpy as np
import pytest
import spacy

pytest.importorskip("torch")

from scripts.heads import pronouns
from scripts.heads.coreference import read_gum, with_more_pronouns
from scripts.heads.links import answers, scores
from spacy_srl.events.pronouns.resolver import chances
from spacy_srl.models import pretrained
from spacy_srl.models.heads import PRONOUNS, read_head
from spacy_srl.models.saved import Saved

GUM = """1 {name} NNP 2 nsubj Entity=(1-person-new)
2 bought VBD 0 root _
3 boats NNS 2 obj Entity=(2-object-new)|SpaceAfter=No
4 . . 2 punct _

1 She PRP 2 nsubj Entity=(1-person-giv)
2 painted VBD 0 root _
3 the DT 4 det Entity=(2-object-giv
4 boats NNS 2 obj Entity=2)|SpaceAfter=No
5 . . 2 punct _
"""
GAP = [
    "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref",
    "1 Tom_met_Ann_before_he_left. he 19 Tom 0 TRUE Ann 8 FALSE",
]


def conllu(text):
    rows = (line.split() for line in text.splitlines())
    return "\n".join(
        row and "\t".join([*row[:2], "_", "_", row[2], "_", *row[3:5], "_", row[5]]) or ""
        for row in rows
    )


@pytest.fixture(scope="module")
def assets(tmp_path_factory):
    files = {f"gum/dep/GUM_{n}.conllu": conllu(GUM.format(name=n)) for n in ("Ann", "Sue", "Eve")}
    files["gum/dep/GUM_Mia.conllu"] = conllu(GUM.format(name="Mia"))
    files["gum/splits.md"] = "## dev\nGUM_Sue\n## test\nGUM_Mia\n"
    files["litbank/coref/conll/a.conll"] = "".join(
        f"a\t0\t0\t{word}\t{mark}\n"
        for word, mark in [("Tom", "(1)"), ("said", ""), ("he", "(1)"), ("left", ""), (".", "")]
    )
    for split in "development", "validation":
        files[f"gap-coreference/gap-{split}.tsv"] = (
            "\n".join(GAP).replace(" ", "\t").replace("_", " ")
        )
    folder = tmp_path_factory.mktemp("assets")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def texts(assets):
    with pytest.MonkeyPatch.context() as patch:
        (assets / "written.txt").write_text("[The pilots]1 said they1 would strike.\n")
        patch.setattr(pronouns, "WRITTEN", assets / "written.txt")
        return pronouns.read_texts(assets, pretrained.read("small"))


def test_gums_test_documents_are_never_read(texts):
    assert [text.annotated.name for text in texts["gum"]] == ["GUM_Ann", "GUM_Eve", "GUM_Sue"]
    assert all(any(pronouns.examples(corpus, found[0])) for corpus, found in texts.items())


def test_a_repeated_mention_becomes_a_pronoun_of_its_entity(assets):
    nlp = spacy.blank("en")
    altered = with_more_pronouns(next(read_gum(assets, nlp)), nlp)
    text = altered.doc.text
    assert text == "Ann bought boats. She painted them."
    assert [text[m.start : m.end] for m in altered.mentions if m.entity == "2"] == ["boats", "them"]


def test_a_left_out_document_takes_its_altered_copy_with_it(texts):
    recipe = pronouns.Recipe(networks=1, epochs=12, altered=1.0)
    kept = {c: [t for t in found if t.annotated.name != "GUM_Sue"] for c, found in texts.items()}
    one, other = pronouns.fit(texts, recipe, {"GUM_Sue"}), pronouns.fit(kept, recipe, set())
    assert all(np.array_equal(one[name], other[name]) for name in one)


def test_the_package_computes_what_was_trained(texts):
    found = list(pronouns.examples("altered", texts["altered"][0]))
    network = pronouns.fit_network({"gum": found}, pronouns.Recipe(epochs=12), 0)
    expected = network(found[0].inputs)[0].softmax(1)[:, :-1].detach().numpy()
    weights = {name: array[None] for name, array in network.arrays().items()}
    assert chances(weights, found[0].inputs) == pytest.approx(expected, abs=1e-4)


def test_the_step_writes_a_head_that_resolves_a_held_out_document(
    assets, texts, tmp_path, monkeypatch
):
    model = shutil.copytree(
        pretrained.BUNDLE, tmp_path / "m", ignore=shutil.ignore_patterns("large")
    )
    before = Saved.read(model).files[PRONOUNS]
    monkeypatch.setattr(pronouns, "read_texts", lambda *_: texts)
    monkeypatch.setattr(pronouns.torch, "set_num_threads", lambda _: None)
    monkeypatch.setattr(pronouns.torch, "set_flush_denormal", lambda _: None)
    pronouns.main([str(assets), str(model)])
    saved = Saved.read(model)
    assert saved.files[PRONOUNS] != before
    assert scores(answers(texts["gum"][2], read_head(saved, PRONOUNS)), 0.5) == (1, 1, 1)
