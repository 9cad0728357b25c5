"""Write a release's fixtures. Run it once, with that release installed, from the top of a clone:

python -m tests.release.record tests/release/NAME
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import spacy
import transformers
from spacy.tokens import DocBin

from spacy_srl import corpus
from spacy_srl.cli import main

from .. import toy
from . import results
from .surface import surface

TEXTS = ["The woman who bought the café has given up.\n\nHe is proud of her decision.", "Hello!"]
FRAME_FILE = (
    '<frameset><roleset id="bake.01"><alias pos="v">bake</alias><role n="0" f="PAG"/>'
    '<role n="1" f="PPT"/></roleset></frameset>'
)


def save_encoder(folder, width):
    """A BERT of 16 dimensions. With a feed-forward ``width`` of 1250, it is packed at 8 bits."""
    config = transformers.AutoConfig.from_pretrained(toy.save_encoder(folder))
    config.update({"hidden_size": 16, "intermediate_size": width, "max_position_embeddings": 32})
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return toy.encoder(folder)


def record_pipelines(output):
    Path("frames").mkdir()
    Path("frames/bake.xml").write_text(FRAME_FILE)
    shutil.copy(output / "corpus.jsonl", "corpus.jsonl")
    narrow, wide = save_encoder("narrow", 8), save_encoder("wide", 1250)
    features = {"char_width": 2, "reader_width": 4, "dsa": True}
    traits = {"frames": "frames", "frame_examples": "corpus.jsonl"}
    for name, model, initialize in [
        ("trainable", toy.joint(narrow, hidden_width=8, reader_width=4, scaffold=0.1), {}),
        ("packed", toy.joint(wide, hidden_width=8, **features), traits),
        ("packed-tagger", toy.tagger(narrow, hidden_width=4, lstm_width=8, input_width=8), {}),
    ]:
        nlp = toy.train(model, steps=150, nlp=spacy.blank("xx"), syntax="gold", **initialize)
        nlp.to_disk(name if name == "trainable" else "trained")
        if name != "trainable":
            assert main(["export", "trained", name]) == 0
        shutil.make_archive(str(output / name), "zip", name)
        yield name, results.labels(spacy.load(name), output / "corpus.jsonl")
    texts = [" ".join(sentence.words) for sentence in toy.CORPUS[2:]]
    options = ["--model", "packed-tagger", "-f", "jsonl", "-o", str(output / "labelled.jsonl")]
    assert main(["label", *texts, *options]) == 0


def record_docs(output):
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl")
    docs = list(nlp.pipe(TEXTS))
    (output / "doc.bin").write_bytes(docs[0].to_bytes())
    DocBin(store_user_data=True, docs=docs).to_disk(output / "docs.spacy")
    yield "docs", [results.frames(doc) for doc in docs]
    corpus.write(toy.CORPUS, output / "corpus.spacy")
    for name in "corpus.jsonl", "corpus.spacy":
        yield name, results.sentences(output / name)


def write_json(path, entries):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(exist_ok=True)
    shutil.copy("configs/cpu.cfg", folder / "config.cfg")
    corpus.write(toy.CORPUS, folder / "corpus.jsonl")
    write_json(folder / "surface.json", surface().items())
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)  # so that the saved configs name no path of this machine
        write_json(folder / "results.json", [*record_docs(folder), *record_pipelines(folder)])
