import pytest

from spacy_srl import corpus


@pytest.fixture
def convert(tmp_path):
    """Convert pointer lines, given without their file column, into one file of trees."""

    def run(trees, *lines, parses=None, **options):
        (tmp_path / "trees").mkdir(exist_ok=True)
        (tmp_path / "trees" / "doc.mrg").write_text(trees, encoding="utf-8")
        text = "".join(f"set/00/doc.mrg {line}\n" for line in lines)
        (tmp_path / "doc.prop").write_text(text, encoding="utf-8")
        if parses is not None:
            (tmp_path / "doc.dep").write_text(parses)
            options["dependencies"] = tmp_path
        return list(corpus.read(tmp_path / "doc.prop", trees=tmp_path / "trees", **options))

    return run
