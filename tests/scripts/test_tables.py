"""An ablation's table, from predictions whose scores are known."""

from dataclasses import replace

from scripts.cells import JOINT
from scripts.tables import read_tests, table
from spacy_srl.corpus import write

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
    assert titles.startswith(
        "| Cell | Seeds | test, span F1 | test, head F1 | other, span F1 | Paper"
    )
    assert baseline == "| none | 1 | 50.0 | 50.0 | 50.0 | 87.2 | 87.1 |"
    gain = "100.0 (+50.0; +50.0 to +50.0)"
    assert (
        oracle == f"| gold-both (oracle) | 1 | {gain} | {gain} | n/a | 89.0 (+1.8) | 89.5 (+2.4) |"
    )
    none = "+0.0 (+0.0 to +0.0)"
    assert contrast == f"| gold-both over both | 1 and 1 | {none} | {none} | n/a | +1.2 | +1.6 |"


def test_seeds_give_a_mean_and_a_spread_and_an_unfinished_one_is_left_out(tmp_path):
    gold = CORPUS[:1] * 4
    write(gold, tmp_path / "test.jsonl")
    frame = gold[0].frames[0]
    worse = [replace(gold[0], frames=(replace(frame, arguments=frame.arguments[:1]),))] * 4
    (tmp_path / "none" / "run-3").mkdir(parents=True)
    runs = {"none": worse, "none/run-1": gold, "none/run-2": gold, "csa/run-1": gold}
    for folder, sentences in runs.items():
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        write(sentences, tmp_path / folder / "test.jsonl")
    *_, baseline, csa = table(JOINT, tmp_path, read_tests([tmp_path / "test.jsonl"]))
    assert baseline.startswith("| none | 3 | 83.3 ± 28.9 |")
    assert csa.startswith("| csa | 1 | 100.0 (+16.7; ")
