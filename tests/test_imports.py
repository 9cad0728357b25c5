"""What importing costs. ``lint-imports`` checks the layers, but cannot tell a lazy import."""

import subprocess
import sys

PROGRAM = """
import sys
sys.modules["torch"] = None  # or Thinc would import it, and more with it, before we could
import spacy
before = set(sys.modules)
import spacy_srl.registry
print(*set(sys.modules) - before)
"""


def test_the_entry_point_imports_nothing_heavy():
    loaded = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"spacy_srl"}
    ours = {name.split(".")[1] for name in loaded if name.startswith("spacy_srl.")}
    assert ours.isdisjoint({"models", "networks", "pipeline", "training", "formats", "corpus"})
