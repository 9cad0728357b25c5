import re
import warnings

import pytest
import spacy

from spacy_srl import SRLError
from spacy_srl.allennlp import (
    OpenIePredictor,
    Predictor,
    SemanticRoleLabelerPredictor,
    archives,
    load_archive,
    load_predictor,
    make_srl_string,
)
from spacy_srl.doc import storage
from spacy_srl.records import Argument, Frame

ADDRESS = (
    "https://storage.googleapis.com/allennlp-public-models/"
    "structured-prediction-srl-bert.2020.12.15.tar.gz"
)


@pytest.fixture
def predictor(nlp):
    return Predictor(nlp)


@pytest.fixture
def loads(nlp, monkeypatch):
    """What the drop-in asked to load. It gets the shared pipeline each time."""
    asked = []
    monkeypatch.setattr(archives, "_told", True)
    monkeypatch.setattr(archives, "load_pipeline", lambda *a, **k: asked.append((*a, k)) or nlp)
    return asked


def giving(*frames):
    """A pipeline that gives these frames: a predicate, its kind, then (role, start, end)."""

    def label(doc):
        found = [
            Frame(at, tuple(Argument(role, (a, b)) for role, a, b in arguments), kind=kind)
            for at, kind, *arguments in frames
        ]
        storage.store(doc, [storage.Labelled(0)], found)
        return doc

    nlp = spacy.blank("en")
    nlp.tokenizer = lambda text: label(spacy.tokens.Doc(nlp.vocab, text.split()))
    return nlp


def test_predict(predictor):
    result = predictor.predict(sentence=" I want\nto  go.")
    assert result["words"] == ["I", "want", "to", "go", "."]
    assert result["verbs"][0] == {
        "verb": "want",
        "description": "[ARG0: I] [V: want] [ARG1: to go] .",
        "tags": ["B-ARG0", "B-V", "B-ARG1", "I-ARG1", "O"],
        "frame": "want.01",
    }
    assert [verb["verb"] for verb in result["verbs"]] == ["want", "go"]


def test_batches_and_empty_input(predictor):
    results = predictor.predict_batch_json([{"sentence": s} for s in ("", "She gave up", " ")])
    assert results[0] == results[2] == predictor.predict_tokenized([]) == {"words": [], "verbs": []}
    assert results[1]["verbs"][0]["tags"] == ["B-ARG0", "B-V", "I-V"]
    with pytest.raises(SRLError, match="sentence"):
        predictor.predict_json({"text": "Hello"})


def test_given_words_are_kept(predictor):
    words = ["New York", "", "didn't", "win", " ", "co-op.", "!"]
    result = predictor.predict_tokenized(words)
    assert result["words"] == words
    assert {len(verb["tags"]) for verb in result["verbs"]} == {len(words)}
    with pytest.raises(SRLError, match="list of words"):
        predictor.predict_tokenized("not split")


def test_nouns_on_request(nlp, predictor):
    text = "Their decision surprised us."
    found = [p.predict(text)["verbs"] for p in (predictor, Predictor(nlp, kinds=["verb", "noun"]))]
    assert [[v["verb"] for v in verbs] for verbs in found] == [
        ["surprised"],
        ["decision", "surprised"],
    ]


def test_a_public_address_means_the_bundle_and_says_so_once(monkeypatch):
    monkeypatch.setattr(archives, "_told", False)
    monkeypatch.setattr("socket.socket.connect", None)
    with pytest.warns(UserWarning, match="bundled model"):
        assert Predictor.from_path(ADDRESS, cuda_device=-1).predict("Dogs bark.")["verbs"]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        Predictor.from_path(ADDRESS.replace("structured-prediction-srl-bert.", "bert-base-srl-"))
    assert not caught


def test_other_archives_are_refused(tmp_path):
    (tmp_path / "weights.th").touch()
    for path, cause in (
        ("model.tar.gz", "weights do not fit"),
        (tmp_path, "weights do not fit"),
        (ADDRESS.replace("structured-prediction-srl", "coref"), "only for those of semantic roles"),
    ):
        with pytest.raises(SRLError, match=f"cannot load the archive.*{cause}"):
            Predictor.from_path(path)


def test_a_saved_pipeline(nlp, predictor, tmp_path):
    with pytest.raises(SRLError, match="neither a saved pipeline"):
        Predictor.from_path(tmp_path)
    nlp.to_disk(tmp_path)
    assert Predictor.from_path(tmp_path).predict("Dogs bark.") == predictor.predict("Dogs bark.")
    with pytest.raises(SRLError, match="model of its own"):
        Predictor.from_path(tmp_path, pretrained="large")


def test_a_file_on_disk_is_never_passed_over(loads, tmp_path):
    path = tmp_path / "srl-model-2018.05.25.tar.gz"
    Predictor.from_path(path)
    assert loads == [(None, {"pretrained": None})]
    path.touch()
    with pytest.raises(SRLError, match="no path for the bundled model"):
        Predictor.from_path(path)


def test_generators(predictor):
    records = [{"sentence": "Dogs bark."}, {"sentence": "Cats purr."}]
    assert predictor.predict_batch_json(iter(records)) == list(map(predictor.predict_json, records))
    words = ["Dogs", "bark", "."]
    assert predictor.predict_tokenized(iter(words)) == predictor.predict_json(records[0])


@pytest.mark.parametrize(
    ("verb", "noun", "arguments", "expected"),
    [
        (
            4,
            6,
            [("ARG0", 0, 2), ("ARGM-NEG", 3, 4)],
            "[ARG0: The board] did [ARGM-NEG: not] [V: make] [ARG1: a decision]",
        ),
        (
            1,
            3,
            [("ARG0", 0, 1), ("ARGM-NEG", 2, 3)],
            "[ARG0: We] [V: made] [ARGM-NEG: no] [ARG1: offer]",
        ),
        (
            1,
            4,
            [("ARG0", 0, 1), ("ARGM-ADJ", 3, 4), ("ARG1", 5, 7), ("ARGM-TMP", 7, 8)],
            "[ARG0: We] [V: took] [ARG1: a close look at it] [ARGM-TMP: today]",
        ),
        (1, 4, [("ARG0", 0, 1), ("ARG1", 2, 3)], "[ARG0: We] [V: gave] [ARG2: her] [ARG1: a call]"),
        (1, 4, [("ARG0", 0, 1), ("ARGM-TMP", 3, 4)], "[ARG0: We] [V: made] [ARG1: a final offer]"),
        (4, 2, [("ARGM-TMP", 1, 2)], "[ARG1: A final offer] was [V: made]"),
        (1, 3, [("ARG1", 0, 1)], "[ARG0: He] [V: had] [ARG1: a fall]"),
        (4, 2, [("ARG0", 5, 7)], "Then [ARG1: a decision] was [V: made] [ARG0: by us]"),
    ],
)
def test_a_light_verb_has_the_roles_of_its_noun(verb, noun, arguments, expected):
    text = re.sub(r"\[\S+: |]", "", expected)
    nlp = giving(
        (verb, "verb", ("ARGM-PRR", noun, noun + 1)),
        (noun, "noun", ("ARGM-LVB", verb, verb + 1), *arguments),
    )
    assert [v["description"] for v in Predictor(nlp).predict(text)["verbs"]] == [expected]
    # Where the noun is shown, it keeps them.
    shown = Predictor(nlp, kinds=["verb", "noun"]).predict(text)["verbs"]
    assert ["O", "B-V", "B-ARGM-PRR"] in [sorted(set(v["tags"]), reverse=True) for v in shown]


@pytest.mark.parametrize(
    ("of_verb", "of_noun"),
    [
        ([("ARGM-PRR", 5, 6)], []),
        ([], [("ARGM-LVB", 3, 4)]),
        ([("ARG0", 0, 1), ("ARG1", 4, 6)], [("ARGM-LVB", 3, 4)]),
    ],
)
def test_either_link_makes_a_light_verb(of_verb, of_noun):
    nlp = giving((3, "verb", *of_verb), (5, "noun", ("ARG0", 0, 1), ("ARGM-NEG", 2, 3), *of_noun))
    (make,) = Predictor(nlp).predict("We did not make a decision")["verbs"]
    assert make["description"] == "[ARG0: We] did [ARGM-NEG: not] [V: make] [ARG1: a decision]"


def test_the_model_negates_a_light_verb(predictor):
    make = predictor.predict("The board did not make a decision.")["verbs"][-1]
    assert make["tags"][:5] == ["B-ARG0", "I-ARG0", "O", "B-ARGM-NEG", "B-V"]


def test_open_ie_joins_the_words_of_a_predicate():
    nlp = giving((1, "verb", ("ARG0", 0, 1), ("ARG1", 2, 3), ("C-V", 3, 4)))
    assert OpenIePredictor(nlp).predict_json({"sentence": "Kim turned it off"}) == {
        "words": ["Kim", "turned", "it", "off"],
        "verbs": [
            {
                "verb": "turned off",
                "description": "[ARG0: Kim] [V: turned] [ARG1: it] [V: off]",
                "tags": ["B-ARG0", "B-V", "B-ARG1", "B-V"],
            }
        ],
    }


def test_every_way_to_load(loads, predictor):
    open_ie = ADDRESS.rpartition("/")[0] + "/openie-model.2020.03.26.tar.gz"
    archive = load_archive(ADDRESS, cuda_device=-1, overrides="")
    assert archive.config.get("model").get("type") == "srl"
    for found in (
        SemanticRoleLabelerPredictor.from_path(open_ie, cuda_device=-1),
        Predictor.from_path(ADDRESS, frozen=True, import_plugins=False, language="en_core_web_sm"),
        load_predictor("structured-prediction-srl-bert", cuda_device=-1),
        Predictor.from_archive(archive, "semantic-role-labeling", frozen=False),
        SemanticRoleLabelerPredictor(archive.model.eval(), archive.dataset_reader),
    ):
        assert isinstance(found, SemanticRoleLabelerPredictor)
        assert found.predict("Dogs bark.") == predictor.predict("Dogs bark.")
    assert type(OpenIePredictor.from_path(open_ie)) is OpenIePredictor
    assert type(Predictor.from_archive(archive, "open-information-extraction")) is OpenIePredictor
    assert {name for name, _ in loads} == {None}


def test_the_large_model_on_request(loads):
    Predictor.from_path(ADDRESS, pretrained="large")
    Predictor(pretrained="large")
    load_archive(ADDRESS, pretrained="large")
    load_predictor("structured-prediction-srl", pretrained="large")
    assert loads == [(None, {"pretrained": "large"})] * 4


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: load_predictor("coref-spanbert"), "not 'coref-spanbert'"),
        (lambda: Predictor.from_path(ADDRESS, "coreference_resolution"), "it is no"),
        (lambda: Predictor.from_path(ADDRESS, language="de_core_news_sm"), "language is 'en'"),
        (lambda: Predictor.from_archive(ADDRESS), "what load_archive returns"),
        (lambda: load_archive(ADDRESS, weights_file="best.th"), "best.th"),
        (lambda: Predictor(load_archive().model, pretrained="large"), "loaded already"),
        (lambda: load_archive().model.to("tpu"), "not 'tpu'"),
    ],
)
def test_what_cannot_be_done_says_so(loads, call, cause):
    with pytest.raises(SRLError, match=cause):
        call()


def test_without_a_gpu_a_request_for_one_warns_and_labels(loads, monkeypatch):
    monkeypatch.setattr(spacy, "prefer_gpu", lambda device: False)
    with pytest.warns(UserWarning, match="runs on the CPU"):
        predictor = Predictor.from_path(ADDRESS, cuda_device=0)
    with pytest.warns(UserWarning, match="runs on the CPU"):
        predictor._model = predictor._model.cuda()
    assert predictor.predict("Dogs bark.")["verbs"]
    assert (predictor.cuda_device, len(loads)) == (-1, 1)


def test_with_a_gpu_the_model_is_loaded_again_after_spacy_is_told(loads, monkeypatch):
    monkeypatch.setattr(spacy, "prefer_gpu", lambda device: not loads.append(device))
    predictor = Predictor.from_path(ADDRESS)
    predictor._model.to("cuda:1").cuda(1)
    assert (loads[1:], predictor.cuda_device) == ([1, loads[0]], 1)


def test_lines_and_strings(predictor):
    result = predictor.predict_json(predictor.load_line('{"sentence": "Zoë left."}'))
    line = predictor.dump_line(result)
    assert line.endswith("}\n") and predictor.load_line(line) == result
    tags = ["B-ARG0", "I-ARG0", "B-ARG0", "O", "I-V"]
    for function in make_srl_string, predictor.make_srl_string:
        assert function(list("abcde"), tags) == "[ARG0: a b] [ARG0: c] d [V: e]"
