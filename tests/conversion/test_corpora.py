"""The converter against the PropBank team's own conversion, and on NLTK's WSJ sample."""

import os
from collections import Counter
from pathlib import Path

import pytest

from spacy_srl import corpus, scoring


def test_masc_agrees_with_the_official_skeletons(shared):
    release = shared / "data" / "propbank-release" / "data" / "oanc" / "masc"
    official = corpus.read(release)
    converted = corpus.read(release, trees=shared / "data" / "masc" / "trees")
    result = scoring.score(zip(official, converted, strict=True), "conll05")
    assert result["f1"] > 0.998
    assert result["by_role"]["V"]["correct"] == result["propositions"] == 7872


def test_the_wsj_sample_converts():
    folders = [Path(part, "corpora") for part in os.environ.get("NLTK_DATA", "").split(os.pathsep)]
    names = "propbank/prop.txt", "nombank.1.0/nombank.1.0", "treebank/combined"
    data = next((f for f in folders if all((f / name).exists() for name in names)), None)
    if data is None:
        pytest.skip("needs NLTK's treebank, propbank and nombank.1.0, unzipped: set NLTK_DATA")
    verbs, nouns, trees = (data / name for name in names)
    kinds = Counter(f.kind for s in corpus.read([verbs, nouns], trees=trees) for f in s.frames)
    assert 0.99 * 9353 <= kinds["verb"] <= 9353
    assert 0.99 * 9436 <= kinds["noun"] <= 9436
