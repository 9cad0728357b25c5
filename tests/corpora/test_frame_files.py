import pytest

from spacy_srl.corpora.framefiles import read_frame_files
from spacy_srl.errors import FormatError

GOOD = '<frameset><roleset id="go.01" name="move"/></frameset>'


@pytest.mark.parametrize(
    "bad",
    [
        "",
        "<frameset><roleset id='a.01'></frameset>",
        "<frameset><roleset id='a.01'/><roleset/></frameset>",
        "<?xml version='1.0' encoding='unheard-of'?><frameset/>",
    ],
)
def test_a_malformed_file_is_named_and_skipped(bad, tmp_path, caplog):
    (tmp_path / "bad.xml").write_text(bad)
    with pytest.raises(FormatError, match="bad.xml"):
        read_frame_files(tmp_path)
    (tmp_path / "go.xml").write_text(GOOD)
    assert list(read_frame_files(tmp_path).rolesets) == ["go.01"]
    assert "skipped" in caplog.text and "bad.xml" in caplog.text
