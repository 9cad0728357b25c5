import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# On models this small, threads only wait for each other, and on a busy machine for minutes.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not item.config.getoption("--slow"):
        pytest.skip("needs --slow")


@pytest.fixture(scope="session")
def nlp():
    """The bundled model in a blank pipeline. Tests must not change it."""
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl")
    return nlp


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a random one-layer BERT, so that no test needs a download."""
    pytest.importorskip("transformers")
    from .toy import save_encoder

    return str(save_encoder(tmp_path_factory.mktemp("encoder")))


@pytest.fixture(scope="session")
def shared():
    """The folder with the corpora (`data/`), scorer vectors (`scorer/`) and `cases/`."""
    folder = Path(os.environ.get("SPACY_SRL_SHARED", ROOT.parent / "shared"))
    if not (folder / "data").is_dir():
        pytest.skip("needs the corpora: set SPACY_SRL_SHARED")
    return folder


@pytest.fixture(scope="session")
def ewt(shared, tmp_path_factory):
    """The folder of the joined EWT dev set."""
    from collections import Counter

    from scripts.ewt import join_split
    from spacy_srl.corpus import write

    folder = tmp_path_factory.mktemp("ewt")
    write(join_split(shared / "data", "dev", Counter()), folder / "dev.jsonl")
    return folder


@pytest.fixture(scope="session")
def english():
    """Loads one of spaCy's English pipelines, or skips."""
    import spacy

    def load(name):
        if not spacy.util.is_package(name):
            pytest.skip(f"needs {name}")
        return spacy.load(name)

    return load
