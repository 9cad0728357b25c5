"""Write a release's fixtures. Run it once, with that release installed, from the top of a clone:

python -m tests.release.record tests/release/NAME
"""

import json
import os
import shutil
import sys
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path

import spacy
import transformers
from spacy.cli.train import train
from spacy.tokens import DocBin

from spacy_srl import corpus, mark_predicates
from spacy_srl.cli import main

from .. import toy
from ..conftest import ROOT
from . import results
from .surface import documented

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


def keep(name, folder, output):
    shutil.make_archive(str(output / name), "zip", folder)
    return name, results.labels(spacy.load(folder), output / "corpus.jsonl")


def record_pipelines(output):
    Path("frames").mkdir()
    Path("frames/bake.xml").write_text(FRAME_FILE)
    shutil.copy(output / "corpus.jsonl", "corpus.jsonl")
    general = product(("cook", "girl", "boy"), ("pie", "rose", "coin"))
    Path("text.txt").write_text("".join(f"the {a} baked a {b} today .\n" for a, b in general))
    narrow, wide = save_encoder("narrow", 8), save_encoder("wide", 1250)
    features = {"char_width": 2, "reader_width": 4, "dsa": True}
    traits = {"frames": "frames", "frame_examples": "corpus.jsonl"}
    sizes = {"hidden_width": 4, "lstm_width": 8, "input_width": 8}
    for name, model, initialize in [
        ("trainable", toy.joint(narrow, hidden_width=8, reader_width=4, scaffold=0.1), {}),
        ("packed", toy.joint(wide, hidden_width=8, **features), traits),
        ("packed-tagger", toy.tagger(narrow, **sizes), {}),
    ]:
        nlp = toy.train(model, steps=150, nlp=spacy.blank("xx"), syntax="gold", **initialize)
        nlp.to_disk(name if name == "trainable" else "trained")
        if name != "trainable":
            assert main(["export", "trained", name]) == 0
        yield keep(name, name, output)
    steps = ["--dev", "corpus.jsonl", "--rehearse", "text.txt", "--max-steps", "5"]
    assert main(["finetune", "corpus.jsonl", "tuned", "--model", "trainable", *steps]) == 0
    yield keep("tuned", "tuned", output)
    texts = [" ".join(sentence.words) for sentence in toy.CORPUS[2:]]
    options = ["--model", "packed-tagger", "-f", "jsonl", "-o", str(output / "labelled.jsonl")]
    assert main(["label", *texts, *options]) == 0


def record_configs(output):
    """A saved pipeline keeps its config, so it must load when what that names is gone."""
    model, rate = "components.joint_srl.model", "training.optimizer.learn_rate"
    common = {"paths.train": "corpus.jsonl", "paths.dev": "corpus.jsonl", "nlp.lang": "xx"}
    common |= {"training.max_steps": 150, f"{rate}.peak": 0.01, f"{rate}.warmup_steps": 1}
    common |= {"training.eval_frequency": 150}
    fresh = {"paths.encoder": "narrow", f"{model}.hidden_width": 8, f"{model}.reader_width": 4}
    traits = {"paths.frames": "frames", "paths.examples": "corpus.jsonl"}
    start = {"@architectures": "spacy_srl.Pretrained.v1", "path": "tuned/joint_srl"}
    settings = {
        "cpu": fresh,
        "teacher": fresh | traits | {f"{model}.tok2vec.frozen_layers": 0},
        "finetune": {model: start, "paths.rehearse": "text.txt", f"{rate}.peak": 0.001},
    }
    for name, overrides in settings.items():
        if (config := ROOT / "configs" / f"{name}.cfg").exists():
            train(config, name, overrides=common | overrides)
            yield keep(f"{name}-config", f"{name}/model-last", output)


def record_docs(output):
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl")
    docs = list(nlp.pipe(TEXTS))
    (output / "doc.bin").write_bytes(docs[0].to_bytes())
    DocBin(store_user_data=True, docs=docs).to_disk(output / "docs.spacy")
    yield "docs", [results.frames(doc) for doc in docs]
    (output / "doc.json").write_text(json.dumps(docs[0].to_json(underscore=["srl_json"])) + "\n")
    (output / "marked.bin").write_bytes(mark_predicates(nlp.make_doc(TEXTS[0]), [3]).to_bytes())
    corpus.write(toy.CORPUS, output / "corpus.spacy")
    partial = [replace(toy.CORPUS[0], frames=(replace(toy.CORPUS[0].frames[0], partial=True),))]
    for name in "partial.jsonl", "partial.spacy":
        corpus.write(partial, output / name)
    for name in "corpus.jsonl", "corpus.spacy", "partial.jsonl", "partial.spacy":
        yield name, results.sentences(output / name)


def write_json(path, entries):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(exist_ok=True)
    shutil.copy("configs/cpu.cfg", folder / "config.cfg")
    corpus.write(toy.CORPUS, folder / "corpus.jsonl")
    pages = ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))
    manual = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    write_json(folder / "surface.json", documented(manual))
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)  # so that the saved configs name no path of this machine
        recorded = [*record_docs(folder), *record_pipelines(folder), *record_configs(folder)]
        write_json(folder / "results.json", recorded)
