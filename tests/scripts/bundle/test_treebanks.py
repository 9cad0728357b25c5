"""Reading treebanks, and labelling them with a teacher that reads their gold syntax."""

from dataclasses import replace
from random import Random

import pytest

from scripts import treebanks
from spacy_srl import SRLError
from spacy_srl.arrays.inventory import Inventory
from spacy_srl.corpus import read, write
from spacy_srl.models import pretrained
from spacy_srl.records import KINDS, Argument, Frame

from ...toy import CORPUS, clause

pytest.importorskip("torch")

from scripts.bundle.__main__ import main  # noqa: E402
from scripts.bundle.rescoring import SyntaxTeacher  # noqa: E402


def conllu(document, *words):
    rows = (f"{i}\t{w}\t{w}\tX\tNN\t_\t{i - 1}\tdep\t_\t_\n" for i, w in enumerate(words, 1))
    return f"# newdoc id = {document}\n{''.join(rows)}\n"


def test_whole_documents_are_kept_aside_and_held_out_text_is_dropped(tmp_path):
    files = {"gum/splits.md": "## dev\n* GUM_bio_b\n## train\n* GUM_bio_a\n"}
    files |= {f"gum/dep/GUM_bio_{x}.conllu": conllu(f"GUM_bio_{x}", x, "is", "it") for x in "ab"}
    files["UD_English-PUD/all.conllu"] = conllu("dev", "her", "sale", "failed") + "".join(
        conllu(f"n{i}", "news", "item", str(i)) for i in range(9)
    )
    for i in range(10):
        tree = f"( (S (NP-SBJ (NN gene) (CD {i})) (VP (VBN found) (NP (-NONE- *)))) )\n"
        files[f"CRAFT/structural-annotation/treebank/penn/{i}.tree"] = tree * 2
    write(CORPUS, tmp_path / "dev.jsonl")
    arguments = [str(tmp_path), str(tmp_path / "out"), "--held-out", str(tmp_path / "dev.jsonl")]
    with pytest.raises(SRLError, match="CRAFT.*has no files"):
        treebanks.main(arguments)
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    treebanks.main(arguments)

    found = {path.stem: list(read(path)) for path in (tmp_path / "out").iterdir()}
    assert [len(found[name]) for name in ("craft", "gum", "pud")] == [9, 1, 8]
    aside = [s.document for name in ("craft", "gum", "pud") for s in found[f"{name}-aside"]]
    assert aside == ["9", "GUM_bio_b", "n8"]
    assert found["craft"][0].words == ("gene", "0", "found") and found["craft"][0].tree
    assert not any(s.complete for sentences in found.values() for s in sentences)


def doubtful(gold, random):
    """The teachers cannot tell whether the object is 'a pie' or 'a pie today'."""
    chance = random.uniform(0.2, 0.7)
    arguments = (
        Argument("ARG0", (0, 2), 0, 0.9),
        Argument("ARG1", (3, 5), 3, chance),
        Argument("ARG1", (3, 6), 3, 0.95 - chance),
        Argument("ARGM-TMP", (5, 6), 5, chance),
    )
    return replace(gold, frames=(Frame(2, arguments, kind="verb", score=1.0),))


def attached_low(gold):
    """'today' belongs to the object, in both trees and in the frame."""
    [frame] = gold.frames
    frame = replace(frame, arguments=(frame.arguments[0], Argument("ARG1", (3, 6), 4)))
    tree = *gold.tree[:-1], gold.tree[-1]._replace(end=6)
    return replace(gold, frames=(frame,), heads=(1, 2, -1, 4, 2, 4, 2), tree=tree)


def labels(sentence):
    return [(a.role, a.span) for frame in sentence.frames for a in frame.arguments]


def test_either_tree_settles_what_the_models_could_not():
    random = Random(0)
    golds = [clause(f"cook{i}", "baked", "bake", "pie") for i in range(40)]
    golds[::2] = map(attached_low, golds[::2])
    inventory = Inventory()
    inventory.learn(golds)
    teacher = SyntaxTeacher(golds, [doubtful(gold, random) for gold in golds], inventory)
    f1 = {name: scores["span"]["f1"] for name, scores in teacher.check().items()}
    assert f1["no syntax"] < 0.85 and f1["gold phrases"] == f1["gold dependencies"] == 1

    for without, heads in ({"tree": None}, [1, 4]), ({"heads": None, "deps": None}, [0, 3]):
        found = list(teacher.label([doubtful(replace(g, **without), random) for g in golds[:2]]))
        assert list(map(labels, found)) == list(map(labels, golds[:2]))
        assert [argument.head for argument in found[0].frames[0].arguments] == heads
    with pytest.raises(SRLError, match="has no tree: the cook0"):
        list(teacher.label([replace(golds[0], tree=None, heads=None)]))
    with pytest.raises(SRLError, match="dev set with tags, phrases and dependencies"):
        SyntaxTeacher([replace(golds[0], tree=None)], [], inventory)


def test_the_step_labels_a_treebank_and_keeps_its_trees(
    built, tiny_large, tiny_encoder, tmp_path, monkeypatch
):
    monkeypatch.setattr(pretrained, "BUNDLE", built / "small" / "joint_srl")
    write([replace(s, frames=(), complete=()) for s in CORPUS], tmp_path / "toy.jsonl")
    options = f"--dev={built / 'corpus.jsonl'}", f"--encoder={tiny_encoder}", "--threads=1"
    main(["label", str(tmp_path), str(tmp_path / "toy.jsonl"), "--with-small", *options])
    for found, gold in zip(read(tmp_path / "labelled" / "toy.jsonl"), CORPUS, strict=True):
        assert (labels(found), found.tree, found.complete) == (labels(gold), gold.tree, KINDS)
        assert [(f.extent, f.kind) for f in found.frames] == [
            (f.extent, f.kind) for f in gold.frames
        ]
