import pytest

from spacy_srl.corpus import write
from spacy_srl.models import pretrained

from ...toy import CORPUS


@pytest.fixture(scope="session")
def built(tiny_encoder, tmp_path_factory):
    """The folder in which the steps have built a tiny large and a tiny small model."""
    from scripts.bundle import recipe
    from scripts.bundle.__main__ import main

    folder = tmp_path_factory.mktemp("pretrained")
    corpus = folder / "corpus.jsonl"
    write(CORPUS, corpus)
    roleset = '<roleset id="bake.01"><alias pos="v">bake</alias><role n="0" f="PAG"/></roleset>'
    (folder / "bake.xml").write_text(f"<frameset>{roleset}</frameset>")

    def step(name, *arguments):
        options = f"--encoder={tiny_encoder}", "--layers=1", "--threads=1"
        main([name, str(folder), *map(str, arguments), *options])

    corpora = (f"--{name}={corpus}" for name in ("train", "examples", "transformed", "dev"))
    with pytest.MonkeyPatch.context() as patch:
        for name, plan in recipe.PLANS.items():
            patch.setitem(recipe.PLANS, name, type(plan)(steps=30, rate=0.005, encoder_rate=0.003))
        step("teachers", *corpora, "--frames", folder, "--count", 2, "--epochs", 2)
        step("lessons", corpus, "--raw", corpus)
        for name in pretrained.NAMES:
            step("learn", name, "--dev", corpus)
            step("pack", name, "--dev", corpus)
    return folder


@pytest.fixture
def tiny_large(built, tiny_encoder, tmp_path, monkeypatch):
    """That large model in place of the package's, with an empty cache and a local encoder."""
    monkeypatch.setattr(pretrained, "LARGE", built / "adapters.zip")
    monkeypatch.setenv("SPACY_SRL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("SPACY_SRL_ENCODER", tiny_encoder)
    return pretrained.LARGE
