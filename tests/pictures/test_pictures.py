import re
from html.parser import HTMLParser

import pytest

import spacy_srl
from spacy_srl.doc.convert import to_doc
from spacy_srl.pictures.terminal import as_text
from spacy_srl.records import Argument, Frame, Sentence

from ..toy import CORPUS

ODD = Sentence(
    ("<b>", "<script>&amp;", "<i>", "\x1b[2J"),
    (Frame(2, (Argument("<img>", (0, 2), 1),), "<hr>.01"),),
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        if data.strip():
            self.texts.append((self.tags[-1], data.strip()))


def test_spans_with_their_heads(nlp):
    doc = to_doc(nlp.vocab, CORPUS)
    page = Page(spacy_srl.render(doc[:7]))
    assert [text for tag, text in page.texts if tag == "u"] == ["cook", "pie"]
    assert {"bake.01", "ARG0", "V", "ARGM-TMP"} <= {text for _, text in page.texts}
    assert Page(spacy_srl.render([doc, doc], page=True)).tags.count("figure") == 10


def test_arcs(nlp):
    page = Page(spacy_srl.render(to_doc(nlp.vocab, CORPUS[:1]), style="head"))
    drawn = [text for tag, text in page.texts if tag == "text"]
    assert drawn[:7] == ["cook", "ARG0", "baked", "V", "…", "pie", "ARG1"]
    assert page.tags.count("path") == 2 * 3  # a line and an arrowhead for each argument


def test_arcs_in_a_long_sentence_fit_a_screen(nlp):
    arguments = Argument("ARG0", (0, 30), 2), Argument("ARG1", (31, 60), 59)
    words = (*(f"word{i}" for i in range(59)), "x" * 300, *["more"] * 100)
    html = spacy_srl.render(to_doc(nlp.vocab, [Sentence(words, (Frame(30, arguments),))]), "head")
    assert float(re.search(r'<svg[^>]* width="([\d.]+)"', html)[1]) < 600
    assert " ".join(words[31:59]) in html and "more …" in html


def test_an_auxiliary_does_not_repeat_its_verbs_sentence(nlp):
    words = ("has", "left", *["more"] * 20, "end")
    frames = Frame(0, roleset="have.01"), Frame(1, roleset="leave.11")
    for shown in frames, frames[:1]:
        assert spacy_srl.render(to_doc(nlp.vocab, [Sentence(words, shown)])).count("more end") == 1


@pytest.mark.parametrize("style", ["span", "head"])
def test_text_stays_text(nlp, style):
    page = Page(spacy_srl.render([to_doc(nlp.vocab, [ODD]), nlp("<b>")], style))
    assert not {"b", "script", "i", "img", "hr"} & set(page.tags)
    assert {"<script>&amp;", "<img>", "<hr>.01"} <= {text for _, text in page.texts}


@pytest.mark.parametrize("style", ["span", "head"])
def test_control_characters_never_reach_html(nlp, style):
    word = "a\x00\x1b\x7f\x9b\u202eb"
    frame = Frame(2, (Argument(word, (0, 2), 1),), word)
    docs = [to_doc(nlp.vocab, [Sentence((word,) * 4, frames)]) for frames in ((frame,), ())]
    html = spacy_srl.render(docs, style)
    assert not set(word[1:-1]) & set(html) and "a" + "\ufffd" * 5 + "b" in html


def test_jupyter_shows_it_inline(nlp, monkeypatch):
    display = pytest.importorskip("IPython.display")
    shown = []
    monkeypatch.setattr(display, "display", shown.append)
    assert spacy_srl.render(to_doc(nlp.vocab, CORPUS[:1]), jupyter=True) is None
    assert "bake.01" in shown[0].data


def test_the_terminal(nlp):
    doc = to_doc(nlp.vocab, CORPUS[:1])
    assert as_text(doc).splitlines()[1:3] == ["  baked: bake.01, verb", "    ARG0      the [cook]"]
    assert "the \x1b[4mcook\x1b[24m" in as_text(doc, colour=True)
    assert "\x1b" not in as_text(to_doc(nlp.vocab, [ODD]))


def test_events_with_their_roles_and_status(nlp):
    events = nlp("Staff must not:\n- sell <b>keys</b> to Bob\n- lend them")._.srl.events()
    page = Page(spacy_srl.render(events))
    assert page.tags.count("figure") == 2
    texts = [text for _, text in page.texts]
    assert {"sell", "forbidden", "cue: must not", "Staff", "agent", "recipient"} <= set(texts)
    assert "<b>keys" not in spacy_srl.render(events[0])
