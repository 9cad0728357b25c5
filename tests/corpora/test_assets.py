import json
import tarfile
from dataclasses import replace

import pytest

from spacy_srl import SRLError
from spacy_srl.cli import main
from spacy_srl.corpora.assets import FRAME_FILES, Source, checksum, fetch

from ..conftest import ROOT


@pytest.fixture
def source(tmp_path):
    upstream = tmp_path / "upstream"
    (upstream / "frames").mkdir(parents=True)
    (upstream / "frames" / "go.xml").write_text("<frameset/>")
    (upstream / "other.txt").write_text("not wanted")
    with tarfile.open(tmp_path / "v1.tar.gz", "w:gz") as archive:
        archive.add(upstream, "frames-1")
    source = Source("frames", (tmp_path / "v1.tar.gz").as_uri(), "", ["frames/*.xml"], "")
    return replace(source, sha256=checksum(source, upstream))


@pytest.mark.parametrize("local", [False, True])
def test_fetch_verifies(source, tmp_path, local):
    folder, target = tmp_path / "upstream" if local else None, tmp_path / "assets" / "frames"
    with pytest.raises(SRLError, match="checksum"):
        fetch(replace(source, sha256="0"), target, folder)
    assert not list(target.parent.iterdir())
    fetch(source, target, folder)
    assert [path.name for path in target.rglob("*.*")] == ["go.xml"]
    (target / "frames" / "go.xml").write_text("changed")
    with pytest.raises(SRLError, match="not the expected copy"):
        fetch(source, target, folder)


def test_a_source_may_be_part_of_a_folder_of_its_archive(source, tmp_path):
    frames = tmp_path / "upstream" / "frames"
    inner = replace(source, root="frames", files=["*"], without=["held-out.xml"])
    inner = replace(inner, sha256=checksum(inner, frames))
    (frames / "held-out.xml").write_text("<frameset/>")
    with tarfile.open(tmp_path / "v1.tar.gz", "w:gz") as archive:
        archive.add(frames.parent, "frames-1")
    fetch(inner, tmp_path / "copy")
    assert [path.name for path in (tmp_path / "copy").rglob("*")] == ["go.xml"]


def test_a_failed_download(source, tmp_path):
    with pytest.raises(SRLError, match="cannot download"):
        fetch(replace(source, url=source.url + ".absent"), tmp_path / "frames")


def test_the_package_and_the_project_want_the_same_frame_files():
    sources = json.loads((ROOT / "assets" / "sources.json").read_text())
    assert FRAME_FILES in [Source(**source) for source in sources]


def test_fetch_frames_then_describe(shared, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SPACY_SRL_FRAMES", str(tmp_path / "frames"))
    monkeypatch.setattr("spacy_srl.doc.descriptions._rolesets", None)
    assert main(["fetch-frames", "--from", str(shared / "data" / "propbank-frames")]) == 0
    assert main(["label", "Ann sold the car.", "--describe"]) == 0
    assert "Ann  (Seller)" in capsys.readouterr().out
