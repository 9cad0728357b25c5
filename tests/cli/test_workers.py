"""What reaches a Ray worker, and its GPU. Ray's cluster and the GPU are mocks: none starts."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from unittest import mock

import pytest
import spacy

from spacy_srl.batch import pipelines
from spacy_srl.cli import main
from spacy_srl.errors import SRLError
from spacy_srl.ray import _Labeller, label_dataset


@pytest.fixture
def loads(monkeypatch, nlp):
    loads = mock.Mock(return_value=nlp)
    monkeypatch.setattr(pipelines, "load_pipeline", loads)
    return loads


@pytest.fixture
def run_on_ray(monkeypatch, tmp_path, loads):
    """Runs the command on a machine with four GPUs. Returns what `map_batches` is given."""
    data = pytest.importorskip("ray.data")
    from spacy_srl.cli import label_ray

    dataset = mock.MagicMock()
    monkeypatch.setattr(data, "read_parquet", lambda paths: dataset)
    monkeypatch.setattr(label_ray, "ray", mock.Mock(is_initialized=lambda: False))
    monkeypatch.setattr(label_ray, "start_local", mock.Mock())
    nvidia = "ray._private.accelerators.NvidiaGPUAcceleratorManager"
    monkeypatch.setattr(f"{nvidia}.get_current_node_num_accelerators", lambda: 4)
    (tmp_path / "in.txt").write_text("Go.")

    def run(*options):
        status = main(["label", str(tmp_path / "in.txt"), "-o", str(tmp_path / "out"), *options])
        return None if status else dataset.map_batches.call_args.kwargs

    with mock.patch.dict(os.environ):
        for name in "RAY_ADDRESS", "CUDA_VISIBLE_DEVICES":
            os.environ.pop(name, None)
        yield run


def test_the_model_options_reach_each_worker_by_name(run_on_ray, loads):
    given = run_on_ray(
        "--ray", "2", "--backend", "torch", "--pretrained", "large", "--threads", "3"
    )
    loads.reset_mock()
    _Labeller(*given["fn_constructor_args"], **given["fn_constructor_kwargs"])
    loads.assert_called_once_with(
        None, pretrained="large", threshold=None, backend="torch", threads=3
    )
    assert (given["num_cpus"], given["num_gpus"]) == (3, 0)


@pytest.mark.parametrize(
    ("before", "workers", "first", "visible", "share"),
    [
        (None, 4, 0, "0,1,2,3", 1),
        (None, 1, 2, "2", 1),
        (None, 5, 2, "2,3", 0.3333),
        ("3,1", 2, 1, "1", 0.5),
    ],
)
def test_workers_take_gpus_from_the_named_one_on(
    run_on_ray, before, workers, first, visible, share
):
    os.environ.update({"CUDA_VISIBLE_DEVICES": before} if before else {})
    given = run_on_ray("--ray", str(workers), "--gpu-id", str(first))
    assert (os.environ["CUDA_VISIBLE_DEVICES"], given["num_gpus"]) == (visible, share)


def test_a_gpu_that_cannot_be_had_is_an_error_and_not_a_wait(run_on_ray, capsys, tmp_path):
    assert run_on_ray("--ray", "1", "--gpu-id", "4") is None
    assert "finds 4 GPUs" in capsys.readouterr().err
    os.environ["RAY_ADDRESS"] = "mocked"
    assert run_on_ray("--ray", "1", "--gpu-id", "1") is None
    assert "use --gpu-id 0" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["in.txt"]


def test_a_worker_labels_on_its_gpu_in_any_thread(monkeypatch, loads):
    pyarrow = pytest.importorskip("pyarrow")
    device, seen = ContextVar("as Thinc keeps its ops", default="cpu"), []
    monkeypatch.setattr(spacy, "require_gpu", lambda id: device.set(f"gpu {id}"))
    monkeypatch.setattr(
        "spacy_srl.batch.stream.label_texts", lambda *_: seen.append(device.get()) or [[]]
    )
    worker = _Labeller(None, {}, column="text", unit="triples", gpu=True, limit=5)
    with ThreadPoolExecutor(1) as thread:
        rows = thread.submit(worker, pyarrow.table({"text": ["Go.", "Too long."]})).result()
    assert seen == ["gpu 0"]
    assert rows["triples"].to_pylist() == [[], None]
    assert rows["error"].to_pylist() == [None, "is longer than the limit of 5 characters"]


def test_pretrained_goes_only_with_a_pipeline_that_has_no_labeller(tmp_path, loads, capsys):
    spacy.blank("xx").to_disk(tmp_path)
    command = ["label", "Go.", "--model", str(tmp_path), "--pretrained", "large"]
    assert main(command) == 0
    assert loads.call_args.kwargs["pretrained"] == "large"
    config = spacy.util.load_config(tmp_path / "config.cfg")
    config.merge({"components": {"roles": {"factory": "joint_srl"}}}).to_disk(
        tmp_path / "config.cfg"
    )
    assert main(command) == 1
    assert "has its own joint_srl" in capsys.readouterr().err
    with pytest.raises(SRLError, match="has its own joint_srl"):
        label_dataset(None, model=tmp_path, pretrained="small")
