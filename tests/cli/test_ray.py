"""A real local Ray cluster, with a worker killed midway."""

import json
import os
import signal
import time

import pytest

from spacy_srl.cli import main
from spacy_srl.ray import label_dataset, start_local

ray = pytest.importorskip("ray")
parquet = pytest.importorskip("pyarrow.parquet")
psutil = pytest.importorskip("psutil")

TEXTS = [f"Team {i} sold the car." if i % 7 else "" for i in range(48)]


def plain(frames):
    return [
        (f["token"], f["roleset"], [{**a, "score": None} for a in f["arguments"]]) for f in frames
    ]


@pytest.fixture(scope="module")
def cluster():
    os.environ["RAY_DATA_PARQUET_FOOTER_NUM_ACTORS"] = "1"  # as the command sets it
    start_local(num_cpus=2, object_store_memory=200_000_000, log_to_driver=False)
    yield
    ray.shutdown()


def kill_the_labeller():
    for process in psutil.Process().children(recursive=True):
        if process.is_running() and "_Labeller" in " ".join(process.cmdline()):
            os.kill(process.pid, signal.SIGKILL)
            return True
    return False


def test_it_stays_on_loopback(cluster):
    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    commands = [" ".join(p.cmdline()) for p in psutil.Process().children(recursive=True)]
    assert not any("dashboard.py" in command for command in commands)


def test_a_killed_worker_loses_nothing(cluster, nlp, tmp_path):
    gate = tmp_path / "gate"

    def hold_back(batch):
        """The second half waits until the worker that labelled the first is dead."""
        deadline = time.time() + 240
        while batch["id"][0] >= 24 and not gate.exists() and time.time() < deadline:
            time.sleep(0.1)
        return batch

    ray.data.DataContext.get_current().execution_options.preserve_order = True
    rows = [{"id": i, "text": text} for i, text in enumerate([*TEXTS, None])]
    source = ray.data.from_items(rows, override_num_blocks=7)
    source = source.map_batches(
        hold_back, batch_size=None, num_cpus=0.5, compute=ray.data.TaskPoolStrategy(size=1)
    )
    found = []
    for batch in label_dataset(source, batch_size=4).iter_batches(
        batch_size=None, batch_format="pyarrow", prefetch_batches=0
    ):
        found += batch.to_pylist()
        if not gate.exists():
            assert len(found) < len(rows) and kill_the_labeller()
            gate.touch()
    assert [row["id"] for row in found] == list(range(len(rows)))
    expected = [[frame.to_dict() for frame in doc._.srl] for doc in nlp.pipe(TEXTS)]
    assert [plain(row["frames"]) for row in found[:-1]] == list(map(plain, expected))
    assert found[-1]["frames"] is None and "not text" in found[-1]["error"]


def test_the_command(cluster, tmp_path, capsys):
    lines = [
        json.dumps({"id": f"r{i}" if i % 2 else i, "text": t}) for i, t in enumerate(TEXTS[:6])
    ]
    source = tmp_path / "in.jsonl"
    source.write_text("\n".join([*lines, "{"]))
    assert main(["label", str(source), "-o", str(tmp_path / "one.jsonl")]) == 1
    assert (
        main(["label", str(source), "--ray", "1", "-f", "jsonl", "-o", str(tmp_path / "ray")]) == 1
    )
    assert capsys.readouterr().err.count("in.jsonl:7") == 2
    one, many = (
        [
            {**r, "frames": plain(r["frames"])}
            for r in map(json.loads, path.read_text().splitlines())
        ]
        for path in (tmp_path / "one.jsonl", tmp_path / "ray" / "part-000000.jsonl")
    )
    assert one == many


def test_parquet_in_and_out(cluster, tmp_path):
    import pyarrow

    source = str(tmp_path / "in.parquet")
    parquet.write_table(pyarrow.table({"key": [5, 6], "body": ["", "Dogs bark."]}), source)
    command = ["label", source, "--ray", "1", "-o", str(tmp_path / "out")]
    assert main(command) == 1
    assert main([*command, "--text-field", "Body", "--unit", "events", "--resolve"]) == 0
    rows = parquet.read_table(tmp_path / "out").to_pylist()
    assert [(row["key"], len(row["events"])) for row in rows] == [(5, 0), (6, 1)]
    assert list(rows[1]) == ["key", "body", "events", "error"]
    assert rows[1]["events"][0]["offsets"] == [{"role": "agent", "start_char": 0, "end_char": 4}]


def test_several_parquet_inputs_and_parts_without_an_ending(cluster, tmp_path):
    import pyarrow

    names = "z.parquet", "hive/day=01/000000_0", "hive/day=02/a.parquet", "hive/day=02/b"
    for number, name in enumerate(names):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        columns = {"text": [TEXTS[number]]} | ({"key": [number]} if number else {})
        parquet.write_table(pyarrow.table(columns), tmp_path / name)
    (tmp_path / "hive" / "_SUCCESS").touch()
    (tmp_path / "hive" / "manifest.csv").write_text("day=01/000000_0")
    inputs = [str(tmp_path / name) for name in ("z.parquet", "hive")]
    assert main(["label", *inputs, "--ray", "1", "-o", str(tmp_path / "out")]) == 0
    rows = parquet.read_table(tmp_path / "out").to_pylist()
    found = [(row["key"], row["day"], len(row["frames"])) for row in rows]
    assert found == [(None, None, 0), (1, "01", 1), (2, "02", 1), (3, "02", 1)]


def test_a_text_file_of_several_batches(cluster, tmp_path):
    (tmp_path / "in.txt").write_text(".\n" * 2100)
    assert main(["label", str(tmp_path / "in.txt"), "--ray", "1", "-o", str(tmp_path / "out")]) == 0
    ids = parquet.read_table(tmp_path / "out")["id"].to_pylist()
    assert ids == [str(number) for number in range(1, 2101)]
