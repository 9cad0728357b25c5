"""The benchmark times the checkout that it is given, not the one that is installed."""

import sys

import pytest

from scripts.checkouts import Checkout
from spacy_srl import SRLError

FACTORY = """
import time
from spacy.language import Language
from spacy.tokens import Doc

Doc.set_extension("srl", default=())

@Language.component("joint_srl")
def label(doc):
    time.sleep(float(doc.text) if doc[0].like_num else 0)
    return doc
"""


def test_another_checkout_runs_by_its_own_entry_point(tmp_path):
    (tmp_path / "spacy_srl").mkdir()
    (tmp_path / "spacy_srl" / "__init__.py").write_text(FACTORY)
    with pytest.raises(SRLError, match="no checkout"):
        Checkout(tmp_path, sys.executable, tmp_path / "first")
    setup = "[options.entry_points]\nspacy_factories =\n    joint_srl = spacy_srl:label\n"
    (tmp_path / "setup.cfg").write_text(setup)
    checkout = Checkout(tmp_path, sys.executable, tmp_path / "second")
    timing = checkout.time(model=None, settings={}, warm=[], runs=[["0.1", "0.2"]])
    assert timing.sentence < 0.3 <= timing.runs[0] and timing.start > 0
