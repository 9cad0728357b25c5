"""An ablation's table, from predictions whose scores are known."""

from dataclasses import replace

from spacy_srl.corpus import write
from spacy_srl.experiments.cells import JOINT
from spacy_srl.experiments.tables import read_tests, table

from ..toy import CORPUS


def test_finished_cells_alone_and_no_heads_or_oracle_in_another_scheme(tmp_path):
    gold = CORPUS[:1] * 4
    write(gold, tmp_path / "test.jsonl")
    write([replace(s, deps=("NMOD",) * 7) for s in gold], tmp_path / "other.jsonl")
    frame = gold[0].frames[0]
    worse = [replace(gold[0], frames=(replace(frame, arguments=frame.arguments[:1]),))] * 4
    for cell, names, sentences in [
        ("none", ("test", "other"), worse),
        ("dsa", ("test",), gold),
        ("both", ("test", "other"), gold),
        ("gold-both", ("test",), gold),
    ]:
        (tmp_path / cell).mkdir()
        for name in names:
            write(sentences, tmp_path / cell / f"{name}.jsonl")
    tests = read_tests([tmp_path / "test.jsonl", tmp_path / "other.jsonl"])
    _, _, titles, _, baseline, _, oracle, _, _, _, contrast = table(JOINT, tmp_path, tests)
    assert titles.startswith("| Cell | test, span F1 | test, head F1 | other, span F1 | Paper")
    assert baseline == "| none | 50.0 | 50.0 | 50.0 | 87.2 | 87.1 |"
    gain = "100.0 (+50.0; +50.0 to +50.0)"
    assert oracle == f"| gold-both (oracle) | {gain} | {gain} | n/a | 89.0 (+1.8) | 89.5 (+2.4) |"
    none = "+0.0 (+0.0 to +0.0)"
    assert contrast == f"| gold-both over both | {none} | {none} | n/a | +1.2 | +1.6 |"
