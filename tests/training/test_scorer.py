from spacy.cli.evaluate import evaluate

from spacy_srl.corpus import write

from ..toy import CORPUS


def test_spacy_evaluate_reads_a_docbin(nlp, tmp_path):
    write(CORPUS, tmp_path / "gold.spacy")
    nlp.to_disk(tmp_path / "model")
    found = evaluate(str(tmp_path / "model"), tmp_path / "gold.spacy", per_component=True)
    assert found["joint_srl"]["srl_span_per_role"]["ARG0"]["r"] >= 0.75
