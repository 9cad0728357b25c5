"""benepar's real parser, trained here on a few trees."""

import copy
import pickle
import shutil

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_srl import SRLError
from spacy_srl.models.parses import doc_tree

from ..toy import CORPUS, joint, scores, train

pytest.importorskip("benepar")
torch = pytest.importorskip("torch")

from scripts import benepar_training as training  # noqa: E402
from scripts.jackknife import folds  # noqa: E402
from spacy_srl.models.torch.benepar import current_transformers, parse  # noqa: E402

TEXT = "the cook baked a pie today ."


@pytest.fixture(scope="module")
def parser(tiny_encoder):
    return training.train_parser(CORPUS, training.Recipe(tiny_encoder, 60, rate=0.001))


@pytest.fixture(scope="module")
def checkpoint(parser, tmp_path_factory):
    """benepar's own single-file form."""
    path = tmp_path_factory.mktemp("benepar") / "parser.pt"
    torch.save({"config": parser.config, "state_dict": parser.state_dict()}, path)
    return str(path)


@pytest.fixture(scope="module")
def parsing(checkpoint):
    nlp = spacy.blank("en")
    nlp.add_pipe("srl_benepar", config={"model": checkpoint})
    return nlp


def test_it_learns_the_trees(parser):
    trees = parse(parser, [training.parser_input(s) for s in CORPUS])
    assert training.bracket_f1(CORPUS, trees) == 1
    assert training.bracket_f1(CORPUS[:1], [trees[0][:2]]) == pytest.approx(2 / 3)


def test_the_stock_pipes_parse_is_read_too(parsing, checkpoint):
    stock = spacy.blank("en")
    stock.add_pipe("sentencizer")
    with current_transformers():
        stock.add_pipe("benepar", config={"model": checkpoint, "disable_tagger": True})
    assert doc_tree(stock(TEXT)) == doc_tree(parsing(TEXT)) == CORPUS[0].tree


@pytest.mark.parametrize(
    "text", [TEXT + " \n", "the \u200b cook \u0301", "zzzzzzzz " * 60, "a " * 130, "x" * 10_000]
)
def test_awkward_text(parsing, text):
    with torch.inference_mode():
        doc = parsing(text)
    assert all(not doc[p.start].is_space and not doc[p.end - 1].is_space for p in doc_tree(doc))
    assert not doc.has_annotation("TAG")


def test_docs_and_the_pipeline_survive(parsing, checkpoint, tmp_path):
    expected = CORPUS[0].tree
    stored = DocBin(store_user_data=True, docs=[parsing(TEXT)]).to_bytes()
    assert (
        doc_tree(next(DocBin(store_user_data=True).from_bytes(stored).get_docs(parsing.vocab)))
        == expected
    )
    assert [doc_tree(doc) for doc in parsing.pipe([TEXT] * 2, n_process=2, batch_size=1)] == [
        expected
    ] * 2
    assert doc_tree(pickle.loads(pickle.dumps(parsing))(TEXT)) == expected
    parsing.to_disk(tmp_path / "saved")
    shutil.move(checkpoint, tmp_path / "away")
    try:
        assert doc_tree(spacy.load(tmp_path / "saved")(TEXT)) == expected
    finally:
        shutil.move(tmp_path / "away", checkpoint)


@pytest.mark.parametrize("form", ["file", "folder"])
def test_a_checkpoint_from_transformers_4(parser, form, tmp_path):
    """The folder is laid out as benepar_en3's is."""
    counts = {"pretrained_model.embeddings.position_ids": torch.arange(130)[None]}
    weights, path = parser.state_dict() | counts, tmp_path / "old"
    if form == "file":
        torch.save({"config": parser.config, "state_dict": weights}, path)
    else:
        config = copy.deepcopy(parser.pretrained_model.config)
        config.benepar = parser.config
        config.save_pretrained(path)
        parser.retokenizer.tokenizer.save_pretrained(path)
        torch.save(weights, path / "benepar_model.bin")
    nlp = spacy.blank("en")
    nlp.add_pipe("srl_benepar", config={"model": str(path)})
    assert doc_tree(nlp(TEXT)) == CORPUS[0].tree


def test_a_t5_checkpoint_as_benepar_en3_is(parser, tmp_path):
    """Its tokenizer is a bare SentencePiece model, and its encoder ties three embeddings."""
    import sentencepiece
    import transformers
    from benepar.nkutil import HParams

    old = tmp_path / "old"
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2}
    config = transformers.T5Config(vocab_size=200, **sizes)
    config.save_pretrained(old)
    with open(old / "spiece.model", "wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(" ".join(sentence.words) for sentence in CORPUS),
            model_writer=file,
            vocab_size=40,
            hard_vocab_limit=False,
            minloglevel=2,
            **{"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1},
        )
    (old / "tokenizer_config.json").write_text('{"model_max_length": 512, "extra_ids": 100}')
    hparams = HParams(**parser.config["hparams"])
    with current_transformers():
        t5 = type(parser)(**parser.config | {"hparams": hparams}, pretrained_model_path=str(old))
    config.benepar = parser.config
    config.save_pretrained(old)
    torch.save(t5.state_dict(), old / "benepar_model.bin")
    nlp = spacy.blank("en")
    nlp.add_pipe("srl_benepar", config={"model": str(old)})
    nlp.to_disk(tmp_path / "saved")
    (expected,) = parse(t5, [(TEXT.split(), [True] * 6 + [False])])
    assert doc_tree(spacy.load(tmp_path / "saved")(TEXT)) == doc_tree(nlp(TEXT)) == expected != ()


def test_csa_trains_on_the_pipelines_own_parser(checkpoint):
    nlp = spacy.blank("en")
    nlp.add_pipe("srl_benepar", config={"model": checkpoint})
    train(joint(csa=True), nlp=nlp, steps=15)
    assert scores(nlp)["srl_span_f"] > 0.5


def test_a_missing_model_says_how_to_get_one():
    nlp = spacy.blank("en")
    nlp.add_pipe("srl_benepar", config={"model": "no/such/parser"})
    assert len(nlp("")) == 0
    with pytest.raises(SRLError, match="benepar.download"):
        nlp(TEXT)


def test_a_document_stays_in_one_fold():
    from dataclasses import replace

    sentences = [replace(CORPUS[0], document=name) for name in "aabcb"]
    assert folds(sentences, 2) == [0, 0, 1, 0, 1]
