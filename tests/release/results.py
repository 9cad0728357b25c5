"""What is recorded of each stored thing: plain JSON, which any release can be asked for."""

import json
from dataclasses import asdict

from spacy.tokens import Doc

from spacy_srl import corpus


def frames(doc):
    return [frame.to_dict() for frame in doc._.srl]


def sentences(path):
    return json.loads(json.dumps([asdict(sentence) for sentence in corpus.read(path)]))


def labels(nlp, path):
    """The pipeline's frames for the corpus's words. Its parses are there for a model to read."""
    parsed = (
        Doc(
            nlp.vocab,
            list(s.words),
            heads=[i if head < 0 else head for i, head in enumerate(s.heads)],
            deps=list(s.deps),
        )
        for s in corpus.read(path)
    )
    return [frames(doc) for doc in nlp.pipe(parsed)]
