import pickle

import pytest
from spacy.tokens import Doc, DocBin

from spacy_srl.events import reading
from spacy_srl.events.pronouns import antecedent, referent

STORY = "Greta Olsen runs a shipyard.\n\nShe hired two welders, and they built her a ferry."
LINKS = [("She", "Greta Olsen"), ("they", "two welders"), ("her", "Greta Olsen")]


def links(doc):
    return [(token.text, found.text) for token in doc if (found := antecedent(token))]


def span(doc, text):
    return doc.char_span(doc.text.index(text), doc.text.index(text) + len(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (STORY, LINKS),
        ("Nina hired Jacob last spring. He manages the warehouse.", [("He", "Jacob")]),
        ("Ann Lee, a lawyer, said she would appeal.", [("she", "Ann Lee")]),
        ("The treasurer, Ann Lee, said she would appeal.", [("she", "Ann Lee")]),
        ("Ann Lee won. Lee said she was glad.", [("she", "Ann Lee")]),
        ("Ann Lee and Sue Lee won. Later, Lee said she was glad.", [("she", "Lee")]),
        ("Acme and Bolt said they would merge.", [("they", "Acme and Bolt")]),
        ("The man who sold us the boat said he was sorry.", [("he", "The man")]),
        ("Oscar's boat sank, but he swam ashore.", [("he", "Oscar")]),
        ("The Bank of Oslo said it would wait.", [("it", "The Bank of Oslo")]),
        ("The pilots blamed themselves.", [("themselves", "The pilots")]),
        ("The ferry is late because it is hard to sail in fog.", []),
        ("He left. He never came back, and we missed him.", []),
        ("Oscar said she had left.", []),
        ("The firm cut its IT budget.", [("its", "The firm")]),
        ("It", []),
        ("", []),
    ],
)
def test_antecedents(nlp, text, expected):
    assert links(nlp(text)) == expected


def test_a_chain_leads_back_to_the_name_however_long_the_doc(nlp):
    doc = nlp("Greta Olsen said she would sell her boat. " * 40)
    assert [found for _, found in links(doc)] == ["Greta Olsen"] * 80


def test_a_text_does_not_depend_on_its_neighbours(nlp):
    docs = list(nlp.pipe(["Ann Lee won the case.", "She was glad.", STORY]))
    assert [links(doc) for doc in docs] == [[], [], LINKS]


def through_docbin(doc):
    data = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    return next(DocBin(store_user_data=True).from_bytes(data).get_docs(doc.vocab))


def sentence_docs(doc):
    return [sentence.as_doc(copy_user_data=True) for sentence in doc.sents]


@pytest.mark.parametrize(
    "journey",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        through_docbin,
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: Doc.from_docs([Doc(doc.vocab, ["Hello"]), doc]),
        lambda doc: Doc.from_docs(sentence_docs(doc)),
    ],
)
def test_antecedents_are_stored(nlp, journey, monkeypatch):
    monkeypatch.setattr(reading, "_small", lambda: pytest.fail("the Doc was read again"))
    assert links(journey(nlp(STORY))) == LINKS


def test_antecedents_come_back_from_json(nlp):
    data = nlp(STORY).to_json(underscore=["srl_json"])
    assert links(Doc(nlp.vocab).from_json(data)) == LINKS


def test_an_antecedent_that_was_cut_off_never_becomes_other_words(nlp):
    second = sentence_docs(nlp(STORY))[1]
    assert links(second) == [("they", "two welders")]
    joined = Doc.from_docs([nlp("Karin Moberg runs a dry dock."), second])
    assert links(joined) == [("they", "two welders")]


def test_antecedents_outlast_retokenising(nlp):
    doc = nlp(STORY)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert links(doc) == LINKS


def test_a_doc_without_antecedents_gets_them_and_stays_as_it_was(nlp):
    doc = nlp.make_doc(STORY)
    before = doc.to_bytes()
    assert links(doc) == LINKS
    assert doc.to_bytes() == before


def test_only_a_pronoun_has_a_referent_without_clusters(nlp):
    doc = nlp(STORY)
    assert referent(span(doc, "She")).text == "Greta Olsen"
    assert referent(span(doc, "two welders")) is referent(span(doc, "her a ferry")) is None


def test_clusters_win_whenever_they_are_added_or_changed(nlp):
    doc = nlp(STORY)
    assert links(doc) == LINKS
    doc.spans["coref_clusters_1"] = [span(doc, "a shipyard"), span(doc, "She")]
    assert links(doc) == [("She", "a shipyard"), *LINKS[1:]]
    doc.spans["coref_clusters_1"] = [span(doc, "a shipyard"), span(doc, "they")]
    assert links(doc) == [LINKS[0], ("they", "a shipyard"), LINKS[2]]
    doc.spans["coref_clusters_1"] = [span(doc, "She"), span(doc, "her")]
    assert links(doc) == [LINKS[1]]


def test_a_cluster_gives_its_name_to_any_mention(nlp):
    doc = nlp(
        "A shipyard closed. Olsen Marine, which ran it, paid nobody. The company's debt grew."
    )
    mentions = "A shipyard", "Olsen Marine, which ran it,", "The company's"
    doc.spans["coref_clusters_1"] = [span(doc, text) for text in mentions]
    assert referent(span(doc, "The company")).text == "Olsen Marine"
    assert referent(span(doc, "A shipyard")).text == "Olsen Marine"
    assert referent(span(doc, "Olsen Marine")) is referent(span(doc, "debt")) is None


def test_a_cluster_with_a_clause_gives_no_antecedent(nlp):
    doc = nlp("Kim sold the boat. It upset Lee.")
    doc.spans["coref_clusters_1"] = [span(doc, "sold"), span(doc, "It")]
    assert links(doc) == []
