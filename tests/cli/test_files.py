import gzip
import os
import stat
import threading
import tracemalloc

import pytest

from spacy_srl.cli import main
from spacy_srl.errors import FormatError, SRLError
from spacy_srl.files import LIMIT_VARIABLE, open_output, read_lines, replacing_folder


def test_a_line_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, "1000")
    path = tmp_path / "in.txt.gz"
    path.write_bytes(gzip.compress(b"\xef\xbb\xbf" + b"a" * 1000 + b"\r\n" + b"b" * 20_000_000))
    lines = read_lines(path)
    assert next(lines) == (1, "a" * 1000)
    tracemalloc.start()
    with pytest.raises(FormatError, match="in.txt.gz:2: .* 1,000 characters.*--max-record-chars"):
        next(lines)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_the_option_sets_the_limit_for_one_command(tmp_path, capsys):
    (tmp_path / "in.jsonl").write_text('{"text": "Hello there", "frames": []}\n')
    command = ["convert", str(tmp_path / "in.jsonl"), str(tmp_path / "out.jsonl")]
    assert main([*command, "--max-record-chars", "10"]) == 1
    assert "in.jsonl:1: a record is longer" in capsys.readouterr().err
    assert main(command) == 0


def test_a_limit_that_is_no_number(monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, "lots")
    with pytest.raises(SRLError, match="positive whole number"):
        next(read_lines(__file__))


def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    target, link = tmp_path / "out", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    with open_output(link) as file:
        file.write("new")
        assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o600}
    assert link.is_symlink() and target.read_text() == "new"
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_a_pipe_is_written_to(tmp_path):
    pipe, found = tmp_path / "pipe", []
    os.mkfifo(pipe)
    reader = threading.Thread(target=lambda: found.append(pipe.read_text()), daemon=True)
    reader.start()
    with open_output(pipe) as file:
        file.write("new")
    reader.join(30)
    assert found == ["new"] and pipe.is_fifo()


def test_a_descriptor_that_leads_to_a_file_is_appended_to(tmp_path):
    log = tmp_path / "log"
    log.write_text("old ")
    with log.open("a") as redirected, open_output(f"/dev/fd/{redirected.fileno()}") as file:
        file.write("new")
    assert log.read_text() == "old new"


@pytest.mark.parametrize("keep_others", [False, True])
def test_a_folder_is_replaced_only_on_success(tmp_path, keep_others):
    folder = tmp_path / "deep" / "folder"

    def contents():
        return {path.name: path.read_text() for path in folder.iterdir()}

    with replacing_folder(folder, keep_others=keep_others) as scratch:
        (scratch / "a").write_text("old")
        (scratch / "b").write_text("old")
        assert not folder.exists()
    with pytest.raises(KeyError), replacing_folder(folder, keep_others=keep_others) as scratch:
        (scratch / "a").write_text("half")
        raise KeyError
    assert contents() == {"a": "old", "b": "old"}
    with replacing_folder(folder, keep_others=keep_others) as scratch:
        (scratch / "a").write_text("new")
    assert contents() == ({"a": "new", "b": "old"} if keep_others else {"a": "new"})
    assert list(folder.parent.iterdir()) == [folder]
