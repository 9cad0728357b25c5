"""The examples in the manual run, and print what the manual says."""

import doctest
import re
import shlex

import pytest

from spacy_srl.cli import main
from spacy_srl.corpus import read, write

from .conftest import ROOT
from .toy import CORPUS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OTHER_PAGES = [ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", *ROOT.glob("spacy_srl/*/README.md")]


def blocks(page, language):
    """A comment `<!-- untested: why -->` on the line before a block leaves it out."""
    pattern = rf"(<!-- untested.*-->\n)?```{language}\n((?:.*\n)*?)```"
    found = re.findall(pattern, page.read_text(encoding="utf-8"))
    return [code for untested, code in found if not untested]


def pages(*languages):
    chosen = [page for page in PAGES if any(blocks(page, language) for language in languages)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "dev.conllu", "gold.jsonl", "new.jsonl", "old.jsonl":
        write(CORPUS, name)


@pages("python", "pycon")
@pytest.mark.filterwarnings("ignore:spacy_srl uses its bundled model")
def test_python(page):
    names = {}
    for code in blocks(page, "(?:python|pycon)"):
        if code.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs
        else:
            exec(code, names)


def test_the_readmes_first_command(capsys):
    command = re.search(r"spacy-srl (label .*)", blocks(PAGES[0], "bash")[0])[1]
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out.strip() == blocks(PAGES[0], "text")[0].strip()


@pytest.mark.parametrize("name", ["formats.md", "training.md"])
def test_the_jsonl_examples_can_be_read(name, tmp_path):
    (tmp_path / "mine.jsonl").write_text(blocks(ROOT / "docs" / name, "json")[0])
    assert all(sentence.frames[0].arguments for sentence in read("mine.jsonl"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page in [*PAGES, *OTHER_PAGES]:
        for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text(encoding="utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, link))
    assert broken == []
