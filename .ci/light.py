"""Run in an environment that has the base install alone."""

import socket
from importlib.metadata import distribution
from importlib.resources import files
from importlib.util import find_spec

import spacy

assert not any(map(find_spec, ["torch", "transformers"]))
socket.socket.connect = socket.getaddrinfo = None

nlp = spacy.blank("en")
nlp.add_pipe("joint_srl")
(frame,) = nlp("She sold the car.")._.srl
assert (frame.roleset, frame.get("ARG1").head.text) == ("sell.01", "car")
assert all((files("spacy_srl") / name).is_file() for name in ["py.typed", "bundle/README.md"])
installed = distribution("spacy_srl")
assert installed.read_text("top_level.txt").split() == ["spacy_srl"]
assert "CC-BY-SA-4.0" in installed.metadata["License"]

try:
    nlp.get_pipe("joint_srl").add_label("ARGM-NEW")
except ImportError as error:
    assert 'pip install ".[train]"' in str(error)
else:
    raise AssertionError("training must ask for its extra")
print("the base install works")
