"""Docs with frames that are written out, so that no test of a rule rests on the model."""

import spacy

from spacy_srl import extensions
from spacy_srl.doc.convert import to_doc
from spacy_srl.events.event import find_events
from spacy_srl.events.triples import find_triples
from spacy_srl.records import Argument, Frame, Sentence

extensions.register()
VOCAB = spacy.blank("en").vocab


def _find(words, phrase, near=0):
    wanted = [word.lstrip("*") for word in phrase]
    starts = [i for i in range(len(words)) if words[i : i + len(wanted)] == wanted]
    return min(starts, key=lambda start: abs(start - near))


def _frame(words, line):
    """From "sold sell.01 [KIND] | ARG0 The *mayor of Lyon | ...". A head is starred, or last."""
    (word, roleset, *kind), *pieces = (piece.split() for piece in line.split("|"))
    predicate, arguments = words.index(word), []
    for role, *phrase in pieces:
        start = _find(words, phrase, predicate)
        head = next((i for i, word in enumerate(phrase) if word[0] == "*"), len(phrase) - 1)
        arguments.append(Argument(role, (start, start + len(phrase)), start + head))
    arguments.sort(key=lambda argument: argument.extent)
    return Frame(predicate, tuple(arguments), roleset, kind[0] if kind else "verb")


def sentence(text, *frames):
    words = text.split()
    found = sorted((_frame(words, line) for line in frames), key=lambda frame: frame.predicate)
    return Sentence(tuple(words), tuple(found))


def doc_of(*sentences):
    return to_doc(VOCAB, sentences)


def events(text, *frames):
    """The sentence's events as plain data, by action."""
    found = find_events(doc_of(sentence(text, *frames))._.srl)
    return {event.action: event.to_dict() for event in found}


def triples(text, *frames):
    found = find_triples(doc_of(sentence(text, *frames))._.srl)
    return [(t.subject, t.relation, t.object, *t.context) for t in found]
