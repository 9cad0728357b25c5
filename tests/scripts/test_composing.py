import re

import pytest

from scripts.compose import main
from scripts.composing.recipes import RECIPES, compose
from scripts.composing.vocabulary import Vocabulary
from spacy_srl import formats
from spacy_srl.corpora.framefiles import read_frame_files
from spacy_srl.formats.checks import check_sentence
from spacy_srl.records import ROOT, split_role


@pytest.fixture(scope="module")
def made():
    return compose(1500, 0)


def roles(sentence, frame):
    return {a.role: " ".join(sentence.words[slice(*a.span)]).lower() for a in frame.arguments}


def test_every_sentence_is_well_formed(made):
    assert all(len(made[name]) >= 10 * recipe.share for name, recipe in RECIPES.items())
    for sentence in (check_sentence(s) for batch in made.values() for s in batch):
        assert not re.search("[@_]", "".join(sentence.words))
        assert sentence.heads.count(ROOT) == 1 and sentence.complete == ("verb",)
        verbs = [i for i, tag in enumerate(sentence.tags) if tag.startswith("VB")]
        assert [frame.predicate for frame in sentence.frames] == verbs
        for frame in sentence.frames:
            covered = [i for part in (frame, *frame.arguments) for i in range(*part.extent)]
            assert len(set(covered)) == len(covered)
            assert len({a.role for a in frame.arguments if a.role[3:].isdigit()}) == sum(
                a.role[3:].isdigit() for a in frame.arguments
            )


def test_a_gerund_has_the_agent_of_its_clause(made):
    for sentence in made["gerund"]:
        agents = {
            sentence.tags[f.predicate]: roles(sentence, f).get("ARG0")
            for f in sentence.frames
            if sentence.deps[f.predicate] in ("advcl", "ccomp")
            or (sentence.deps[f.predicate] == "root" and "ccomp" not in sentence.deps)
        }
        assert agents["VBG"] == agents["VBD"] is not None


def test_every_item_of_a_duty_has_its_party_and_modal(made):
    for sentence in made["duty"]:
        duties = [roles(sentence, f) for f in sentence.frames if sentence.tags[f.predicate] == "VB"]
        assert len({(d["ARG0"], d["ARGM-MOD"], d.get("ARGM-NEG")) for d in duties}) == 1


def test_with_opens_several_roles_and_parts_of_objects(made):
    found = [roles(s, f) for s in made["with-phrase"] for f in s.frames]
    opened = {role for frame in found for role, text in frame.items() if text.startswith("with ")}
    assert opened == {"ARG2", "ARG3", "ARGM-MNR", "ARGM-COM"}
    assert sum(" with " in frame.get("ARG1", "") for frame in found) > len(made["with-phrase"]) / 4


@pytest.mark.parametrize(
    "forms",
    [
        "chop chops chopped chopping",
        "carry carries carried carrying",
        "open opens opened opening",
        "slice slices sliced slicing",
        "fix fixes fixed fixing",
        "dye dyes dyed dyeing",
        "lie lies lied lying",
        "control controls controlled controlling",
        "hit hits hit hitting",
        "write writes wrote writing",
    ],
)
def test_verbs_are_conjugated(forms):
    lemma, verbs = forms.split()[0], Vocabulary.read().verbs
    assert [verbs.form(lemma, tag) for tag in ("VB", "VBZ", "VBD", "VBG")] == forms.split()


def test_the_step_writes_what_its_seed_decides(tmp_path):
    def written(seed):
        main([str(tmp_path / "composed.jsonl"), "--sentences=100", f"--seed={seed}"])
        return [sentence.words for sentence in formats.read(tmp_path / "composed.jsonl")]

    first = written(1)
    assert len(first) == 100 and first == written(1) != written(2)


def test_the_frame_files_have_every_roleset_and_numbered_role(shared):
    rolesets = read_frame_files(shared / "data" / "propbank-frames", examples=False).rolesets
    used = {
        (frame.roleset, split_role(argument.role)[1])
        for batch in compose(8000, 0).values()
        for sentence in batch
        for frame in sentence.frames
        for argument in frame.arguments
    }
    assert {name for name, _ in used} <= set(rolesets)
    assert not {(n, r) for n, r in used if r[3:].isdigit() and r not in rolesets[n].roles}
