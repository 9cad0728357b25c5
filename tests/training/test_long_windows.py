"""No shipped config cuts a sentence that has more wordpieces than its encoder takes."""

import pytest
import spacy
from spacy.tokens import Doc

from ..conftest import ROOT

pytest.importorskip("transformers")
pytestmark = pytest.mark.filterwarnings("ignore:.*keeps its own settings")

CONFIGS = [path for path in (ROOT / "configs").glob("*.cfg") if "Encoder.v1" in path.read_text()]


def test_no_config_leaves_its_windows_to_spacy_transformers():
    for path in (ROOT / "configs").glob("*.cfg"):
        assert '"spacy-transformers.' not in path.read_text()


def encoders(block):
    if block.get("@architectures") == "spacy_srl.Encoder.v1":
        yield block | {"mixed_precision": False}
    for inner in block.values():
        yield from encoders(inner) if isinstance(inner, dict) else ()


@pytest.mark.parametrize("path", sorted(CONFIGS), ids=lambda path: path.name)
def test_the_last_word_is_read(path, tiny_encoder):
    config = spacy.util.load_config(path, {"paths.encoder": tiny_encoder}, interpolate=True)
    (block,) = encoders(config["components"])
    encoder = spacy.registry.resolve({"model": block})["model"].initialize()
    words = ["a.b.c.d.e.f"] * 159
    docs = [Doc(spacy.Vocab(), [*words, last]) for last in ("cook", "the")]
    first, second = encoder.predict(docs)
    assert abs(first).sum(axis=1).min() > 0 and abs(first[-1] - second[-1]).max() > 1e-3
