"""A component taken with ``source=`` is one object in two pipelines."""

import pickle

import spacy

TEXT = "Kim left; Lee stayed. Ann sang."


def test_each_pipeline_keeps_its_own_sentences():
    old, new = spacy.blank("en"), spacy.blank("en")
    old.add_pipe("joint_srl")
    new.add_pipe("joint_srl", name="roles", source=old)
    new.add_pipe("sentencizer", config={"punct_chars": [";"]})
    by_hand = new.get_pipe("sentencizer")(new.get_pipe("roles")(new.make_doc(TEXT)))
    assert next(old(TEXT).sents).text == "Kim left; Lee stayed."
    docs = [*new.pipe([TEXT], n_process=2), new(TEXT), pickle.loads(pickle.dumps(new))(TEXT)]
    for doc in by_hand, *docs:
        assert [sentence.text for sentence in doc.sents] == ["Kim left;", "Lee stayed. Ann sang."]


def test_the_licence_of_the_weights_goes_with_them():
    old, new = spacy.blank("en"), spacy.blank("en")
    new.meta["license"] = "MIT"
    old.add_pipe("joint_srl")
    new.add_pipe("joint_srl", source=old)
    new.add_pipe("sentencizer")
    assert [old.meta["license"], new.meta["license"]] == ["CC BY-SA 4.0", "MIT AND CC BY-SA 4.0"]
