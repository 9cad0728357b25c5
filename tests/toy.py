"""A corpus of a few sentences, and models small enough to learn it in seconds."""

import string
from dataclasses import replace

import spacy
from thinc.api import Adam, fix_random_seed

from spacy_srl.records import Argument, Constituent, Frame, Sentence
from spacy_srl.training.reader import make_examples


def clause(subject, verb, lemma, noun, particle=False):
    """'the SUBJECT VERB [up] a NOUN today .'"""
    words = ("the", subject, verb, *["up"] * particle, "a", noun, "today", ".")
    n = 4 + particle
    arguments = (
        Argument("ARG0", (0, 2), 1),
        Argument("ARG1", (n - 1, n + 1), n),
        Argument("ARGM-TMP", (n + 1, n + 2), n + 1),
    )
    roleset = f"{lemma}_up.02" if particle else f"{lemma}.01"
    phrases = ("S", 0, n + 3), ("NP", 0, 2), ("VP", 2, n + 2), ("NP", n - 1, n + 1)
    return Sentence(
        words,
        (Frame(2, arguments, roleset, "verb", lemma, (2, 4) if particle else None),),
        lemmas=tuple(lemma if word == verb else word for word in words),
        tags=("DT", "NN", "VBD", *["RP"] * particle, "DT", "NN", "NN", "."),
        heads=(1, 2, -1, *[2] * particle, n, 2, 2, 2),
        deps=("det", "nsubj", "root", *["prt"] * particle, "det", "obj", "obl", "punct"),
        tree=tuple(Constituent(*phrase) for phrase in phrases),
    )


CORPUS = [
    clause("cook", "baked", "bake", "pie"),
    clause("girl", "picked", "pick", "rose"),
    clause("boy", "picked", "pick", "coin", particle=True),
    Sentence(
        ("her", "sale", "failed"),
        (
            Frame(1, (Argument("ARG0", (0, 1), 0),), "sell.01", "noun", "sale"),
            Frame(2, (Argument("ARG1", (0, 2), 1),), "fail.01", "verb", "fail"),
        ),
        tags=("PRP$", "NN", "VBD"),
        heads=(1, 2, -1),
        deps=("nmod", "nsubj", "root"),
        tree=(Constituent("S", 0, 3), Constituent("NP", 0, 2), Constituent("VP", 2, 3)),
    ),
    Sentence(
        ("good", "morning"),
        tags=("JJ", "NN"),
        heads=(1, -1),
        deps=("amod", "root"),
        tree=(Constituent("NP", 0, 2),),
    ),
]


def without(part, sentences=CORPUS):
    """The sentences with every argument's `span` or `head` unknown."""

    def strip(frame):
        return replace(frame, arguments=tuple(replace(a, **{part: None}) for a in frame.arguments))

    return [replace(s, frames=tuple(map(strip, s.frames))) for s in sentences]


def save_encoder(folder, kind="bert", layers=1):
    import transformers

    words = sorted({word for sentence in CORPUS for word in sentence.words if len(word) > 1})
    letters = string.ascii_lowercase + string.digits + "."
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *letters]
    pieces += [f"##{letter}" for letter in letters]
    vocab = {piece: i for i, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab=vocab, model_max_length=128).save_pretrained(folder)
    # The feed-forward matrices are just large enough to be stored at 8 bits.
    config = transformers.AutoConfig.for_model(
        kind,
        vocab_size=len(pieces),
        hidden_size=48,
        num_hidden_layers=layers,
        num_attention_heads=2,
        max_position_embeddings=130,
        pad_token_id=0,
        **{"hidden_dim" if kind == "distilbert" else "intermediate_size": 448},
    )
    fix_random_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return folder


EMBEDDINGS = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 32,
    "depth": 1,
    "embed_size": 200,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": False,
    "pretrained_vectors": None,
}


def joint(tok2vec=EMBEDDINGS, **settings):
    base = {"@architectures": "spacy_srl.JointSRL.v1", "hidden_width": 32, "dropout": 0.0}
    return {**base, "tok2vec": tok2vec, **settings}


def tagger(tok2vec=EMBEDDINGS, **settings):
    sizes = {"lstm_depth": 2, "lstm_width": 24, "@architectures": "spacy_srl.Tagger.v1"}
    return joint(tok2vec, **{**sizes, **settings})


def encoder(name):
    return {"@architectures": "spacy_srl.Encoder.v1", "name": name, "train_embeddings": True}


def train(model, sentences=CORPUS, steps=60, nlp=None, syntax=None, **initialize):
    fix_random_seed(0)
    nlp = nlp or spacy.blank("en")
    nlp.add_pipe("joint_srl", config={"model": model})
    examples = list(make_examples(nlp, sentences, syntax=syntax))
    nlp.config["initialize"]["components"]["joint_srl"] = initialize
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.01)
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)
    return nlp


def scores(nlp, sentences=CORPUS, **options):
    return nlp.evaluate(list(make_examples(nlp, sentences, **options)))


def summary(doc):
    """A Doc's frames without their scores."""
    return [
        (f.token.i, f.roleset, [(a.role, a.span.start, a.span.end, a.head.i) for a in f.arguments])
        for f in doc._.srl
    ]


def roles(frame):
    return {argument.role: argument.span.text for argument in frame.arguments}
