from collections import Counter

import pytest

from scripts import ewt
from spacy_srl import SRLError, formats
from spacy_srl.records import KINDS, Argument, Frame

SKELETON = """\
d 0 0 [WORD] PRP (TOP(S(NP*) -     -       (ARG0*)
d 0 1 [WORD] VBP (VP*        -     -       *
d 0 2 [WORD] RB  *           -     -       (ARGM-NEG*)
d 0 3 [WORD] VB  (VP*        liken like.01 (V*)
d 0 4 [WORD] PRP (NP*)       -     -       (ARG1*
d 0 5 [WORD] RB  *))))       -     -       *)

"""
UD = """\
# sent_id = one
# text = We don't like it much
1   We    we   PRON PRP _ 4 nsubj  _ _
2-3 don't _    _    _   _ _ _      _ _
2   do    do   AUX  VBP _ 4 aux    _ _
3   n't   not  PART RB  _ 4 advmod _ _
4   like  like VERB VB  _ 0 root   _ _
5   it    it   PRON PRP _ 4 obj    _ _
6   much  much ADV  RB  _ 4 advmod _ _

"""
YES = "# sent_id = two\n1 Yes yes INTJ UH _ 0 root _ _\n\n"
DOCUMENTS = {
    "same": (UD, SKELETON),
    "longer": (YES + UD, SKELETON),
    "retokenised": (YES, SKELETON),
    "unannotated": (UD, None),
}


@pytest.fixture
def assets(tmp_path):
    ud = "UD_English-EWT/not-to-release"
    names = "\n".join(f"email/{name}.xml.conllu" for name in DOCUMENTS)
    files = {f"{ud}/file-lists/files.{split}": names for split in ewt.SPLITS}
    for name, (text, skeleton) in DOCUMENTS.items():
        files[f"{ud}/sources/email/{name}.xml.conllu"] = text
        if skeleton:
            files[f"propbank-release/data/google/ewt/email/00/{name}.xml.gold_skel"] = skeleton
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_the_join_recovers_or_skips_and_says_so(assets, capsys):
    ewt.main([str(assets), str(assets / "out")])
    joined, recovered = formats.read(assets / "out" / "dev.jsonl")
    arguments = (
        Argument("ARG0", (0, 1), 0),
        Argument("ARGM-NEG", (2, 3), 2),
        Argument("ARG1", (4, 6), 4),
    )
    assert joined.frames == recovered.frames == (Frame(3, arguments, "like.01", "verb", "like"),)
    assert (joined.words[1:3], joined.spaces[1:3]) == (("do", "n't"), (False, True))
    assert (joined.complete, joined.document, joined.tree[0]) == (
        KINDS,
        "email-same",
        ("TOP", 0, 6),
    )
    report = capsys.readouterr().out
    for cause in ("another token count", "no PropBank file", "no skeleton with the same tags"):
        assert f"1  skipped: {cause}" in report


def test_missing_assets(tmp_path):
    with pytest.raises(SRLError, match="no .gold_skel files"):
        ewt.main([str(tmp_path), str(tmp_path / "out")])


def test_the_real_test_split(shared):
    counts = Counter()
    assert len(list(ewt.join_split(shared / "data", "test", counts))) == 2058
    assert (counts["words"], counts["predicates"], counts["arguments"]) == (24944, 4795, 9321)
