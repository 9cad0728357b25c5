"""Batches side by side: the same frames, on the cores that the process is granted."""

import os
import threading

import pytest
import spacy

from spacy_srl.models import runtime, turns
from spacy_srl.models.cores import granted_cores

LONG = (
    "After the storm had passed, the mayor promised to rebuild the bridge that it had swept away."
)
TEXTS = [LONG, "Dogs bark.", "She gave up, and he took the parcel to www.example.org/a-b."] * 4


def arguments(docs):
    return [[(a.role, a.text) for f in doc._.srl for a in f.arguments] for doc in docs]


@pytest.fixture(scope="module")
def threaded():
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_srl", config={"threads": 3})
    return nlp


def test_the_threads_change_no_frame(nlp, threaded):
    before = threading.active_count()
    together = list(threaded.pipe(TEXTS))
    assert threading.active_count() == before
    for docs in list(nlp.pipe(TEXTS[:3])), list(map(threaded, TEXTS[:3])):
        assert arguments(docs) * 4 == arguments(together)


def test_processes_start_after_the_threads_ran(threaded):
    expected = arguments([threaded(LONG)])  # one batch, for which ONNX Runtime starts its own
    assert arguments(threaded.pipe([LONG] * 2, n_process=2, batch_size=1)) == expected * 2


def test_a_heavy_encoder_is_held_once(monkeypatch):
    monkeypatch.setattr(runtime, "_HEAVY_BYTES", 0)
    nlp = spacy.blank("en")
    component = nlp.add_pipe("joint_srl", config={"threads": 2})
    assert nlp("Dogs bark.")._.srl and all(doc._.srl for doc in nlp.pipe(TEXTS[:3]))
    sessions = component.model.attrs["runtime"]._sessions[os.getpid()]
    assert [threads for stage, threads in sessions if stage == "encode"] == [2]


def test_the_lanes_run_at_once_and_do_each_item_once():
    meeting, done = threading.Barrier(3, timeout=30), []

    def work(item):
        meeting.wait()
        done.append((item, turns.is_alone()))

    turns.side_by_side(work, range(6), 3)
    assert sorted(done) == [(item, False) for item in range(6)]
    assert turns.is_alone()


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
def test_an_error_in_any_lane_stops_the_work(error):
    meeting, begun, caller = threading.Barrier(2, timeout=30), [], threading.current_thread()

    def work(item):
        begun.append(threading.current_thread())
        meeting.wait()
        if threading.current_thread() is not caller:
            raise error
        next(thread for thread in begun if thread is not caller).join()

    with pytest.raises(error):
        turns.side_by_side(work, range(10), 2)
    assert len(begun) == 2


def test_the_caller_does_the_work_where_no_thread_may_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    done = []
    turns.side_by_side(done.append, range(4), 3)
    assert done == [0, 1, 2, 3]


V1 = {"cpu,cpuacct/a/cpu.cfs_period_us": "100000"}


@pytest.mark.parametrize(
    ("membership", "files", "cores"),
    [
        (None, {}, 6),
        ("0::/", {"cpu.max": "max 100000"}, 6),
        ("0::/", {"cpu.max": "200000 100000"}, 2),
        ("0::/", {"cpu.max": "250000 100000"}, 3),
        ("0::/", {"cpu.max": "10000 100000"}, 1),
        ("0::/", {"cpu.max": "1600000 100000"}, 6),
        ("0::/", {"cpu.max": "nonsense"}, 6),
        ("0::/unseen/group", {"cpu.max": "200000 100000"}, 2),
        ("0::/a/b", {"a/cpu.max": "200000 100000", "a/b/cpu.max": "400000 100000"}, 2),
        ("5:memory:/b\n4:cpu,cpuacct:/a", V1 | {"cpu,cpuacct/a/cpu.cfs_quota_us": "300000"}, 3),
        ("4:cpu,cpuacct:/a", V1 | {"cpu,cpuacct/a/cpu.cfs_quota_us": "-1"}, 6),
    ],
)
def test_the_cores_are_the_least_of_affinity_and_quota(
    membership, files, cores, tmp_path, monkeypatch
):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(6)), raising=False)
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | ({"proc/self/cgroup": membership} if membership else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert granted_cores(tmp_path) == cores
