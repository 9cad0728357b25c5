from dataclasses import replace

import pytest

from scripts.transform import main
from scripts.transforms.recipes import transform
from spacy_srl import SRLError, formats
from spacy_srl.formats.checks import check_sentence
from spacy_srl.records import ROOT, split_role

from .samples import CORPUS


@pytest.mark.parametrize("seed", range(3))
def test_every_sentence_is_new_and_well_formed(seed):
    made = [s for batch in transform(CORPUS, 400, seed).values() for s in batch]
    assert len({s.words for s in made} - {s.words for s in CORPUS}) == len(made) == 400
    assert len({s.id for s in made}) == 400
    for sentence in map(check_sentence, made):
        assert sentence.id.split("+")[0] in {s.id for s in CORPUS}
        assert sentence.heads.count(ROOT) == 1
        verbs = [i for i, tag in enumerate(sentence.tags) if tag.startswith("VB")]
        assert [f.predicate for f in sentence.frames] == [
            i for i in verbs if sentence.lemmas[i] != "accord"
        ]
        for frame in sentence.frames:
            covered = [i for part in (frame, *frame.arguments) for i in range(*part.extent)]
            assert len(set(covered)) == len(covered)
            roles = [argument.role for argument in frame.arguments]
            assert all(role == "C-V" or split_role(role)[1] in roles for role in roles)


def test_the_seed_decides():
    assert transform(CORPUS, 60, 1) == transform(CORPUS, 60, 1) != transform(CORPUS, 60, 2)


def test_a_small_corpus_gives_what_it_can():
    assert 0 < sum(map(len, transform(CORPUS[:1], 10**6, 0).values())) < 200


def test_the_step_writes_sentences_and_counts(tmp_path, capsys):
    train, output = tmp_path / "train.jsonl", tmp_path / "more.jsonl"
    formats.write(CORPUS, train)
    main([str(train), str(output), "--sentences", "100", "--seed", "3"])
    counts = dict(line.split() for line in capsys.readouterr().out.splitlines())
    sentences = list(formats.read(output))
    assert len(sentences) == int(counts["total"]) == 100
    assert sum("+passive-" in s.id for s in sentences) == int(counts["passive"]) > 0


def test_the_step_refuses_unparsed_text_and_its_own_input(tmp_path):
    train, output = tmp_path / "train.jsonl", tmp_path / "more.jsonl"
    formats.write([replace(s, heads=None, deps=None) for s in CORPUS], train)
    with pytest.raises(SRLError, match="train.jsonl has tags, lemmas and dependencies"):
        main([str(train), str(output)])
    with pytest.raises(SRLError, match="also the input"):
        main([str(train), str(train)])
    assert not output.exists()
