import pytest

from scripts import roleset_table
from spacy_srl.doc import descriptions
from spacy_srl.doc.descriptions import bundled_roleset, find_roleset, verbnet_role

from .built import events

FRAME_FILE = """<frameset><roleset id="blorf.01" name="pass on">
<aliases><alias pos="v">blorf</alias></aliases><roles><role n="0" f="pag" descr="passer"/>
<role n="1" f="GOL" descr="taker"><rolelinks><rolelink resource="VerbNet">recipient</rolelink>
</rolelinks></role></roles></roleset></frameset>"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Where frame files would be fetched to. There are none yet."""
    monkeypatch.setattr(descriptions, "_rolesets", None)
    monkeypatch.setenv("SPACY_SRL_FRAMES", str(tmp_path / "frames"))
    return tmp_path / "frames"


def write_frame_file(folder):
    folder.mkdir()
    (folder / "blorf.xml").write_text(FRAME_FILE)


def test_the_table_needs_no_download():
    assert find_roleset("sell.01").roles["ARG0"] == "Seller"
    assert find_roleset("blorf.01") is find_roleset(None) is None


@pytest.mark.parametrize(
    ("roleset", "role", "name"),
    [
        ("sell.01", "ARG2", "Recipient"),
        ("sell.01", "R-ARG0", "Agent"),
        ("meet.03", "ARG1", "Co-Agent"),
        ("break.01", "ARG0", "Agent"),  # The file's first link is "experiencer".
        ("die.01", "ARG2", None),  # Its link is "nm", which is no role.
        ("sell.01", "ARGM-TMP", None),
        (None, "ARG0", None),
    ],
)
def test_verbnet_roles(roleset, role, name):
    assert verbnet_role(roleset, role) == name


def test_the_users_frame_files_win(folder):
    write_frame_file(folder)
    assert find_roleset("blorf.01").description == "pass on"
    found = events(
        "Ann blorfed Bob and sold it to Eve",
        "blorfed blorf.01 | ARG0 Ann | ARG1 Bob",
        "sold sell.01 | ARG0 Ann | ARG1 it | ARG2 to Eve",
    )
    assert [row["recipients"] for row in found.values()] == [["Bob"], ["Eve"]]


def test_a_built_table_holds_what_the_files_do(folder, tmp_path, monkeypatch):
    write_frame_file(folder)
    roleset_table.main([str(folder), "--output", str(tmp_path / "table.json.gz")])
    monkeypatch.setattr(descriptions, "TABLE", tmp_path / "table.json.gz")
    monkeypatch.setattr(descriptions, "_table", descriptions._table.__wrapped__)
    assert bundled_roleset("blorf.01") == find_roleset("blorf.01") is not None
