"""The sentences on which the manual measures fine-tuning."""

from scripts import clinical
from spacy_srl.corpus import read


def test_training_shows_the_new_role_alone_and_the_test_has_new_phrases(tmp_path):
    clinical.main([str(tmp_path)])
    train, test = (list(read(tmp_path / f"{name}.jsonl")) for name in ("train", "test"))
    assert len({s.words for s in train + test}) == len(train) + len(test) == 500
    assert {a.role for s in train for f in s.frames for a in f.arguments} == {"ARGM-FRQ"}
    assert [any("hourly" in s.words for s in part) for part in (train, test)] == [False, True]
