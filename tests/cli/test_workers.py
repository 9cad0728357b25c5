"""What reaches a Ray worker, and its GPU. Ray's cluster and the GPU are mocks: none starts."""

import gzip
import os
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
import spacy
from thinc.api import NumpyOps, get_current_ops

from spacy_srl.batch import pipelines
from spacy_srl.cli import main
from spacy_srl.errors import SRLError
from spacy_srl.models import devices
from spacy_srl.pipeline.loading import load_pipeline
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
    monkeypatch.setattr(data, "read_parquet", mock.Mock(return_value=dataset))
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


@pytest.fixture
def one_worker(run_on_ray):
    from pyarrow import parquet
    from ray import data

    def in_this_process(worker, fn_constructor_args, fn_constructor_kwargs, **_):
        table = parquet.read_table(*data.read_parquet.call_args.args)
        labelled = worker(*fn_constructor_args, **fn_constructor_kwargs)(table)
        return mock.Mock(iter_batches=lambda **_: [labelled])

    data.read_parquet.return_value.map_batches.side_effect = in_this_process


@pytest.mark.filterwarnings("always")
def test_a_workers_warning_is_shown_once(run_on_ray, one_worker, tmp_path, loads, capsys):
    loads.side_effect = lambda *_, **__: load_pipeline(None)
    (tmp_path / "in.txt").write_text("Die Frau hat den Brief heute nicht geschrieben.\n" * 2)
    assert run_on_ray("--ray", "1")
    assert capsys.readouterr().err.count("not English") == 1


@pytest.mark.parametrize("unit", ["frames", "events", "events --resolve", "triples --resolve"])
@pytest.mark.parametrize("ending", ["txt", "json", "jsonl.gz", "csv.gz", "tsv", "html"])
def test_a_part_is_what_one_process_writes(run_on_ray, one_worker, tmp_path, unit, ending):
    (tmp_path / "in.txt").write_text("Ann sold the car. She left.\n\nDogs bark.")
    one, many = tmp_path / f"one.{ending}", tmp_path / f"many.{ending}"
    assert main(["label", str(tmp_path / "in.txt"), "--unit", *unit.split(), "-o", str(one)]) == 0
    assert run_on_ray("--ray", "1", "--unit", *unit.split(), "-o", str(many))
    unpack = gzip.decompress if ending.endswith(".gz") else bytes
    assert unpack((many / f"part-000000.{ending}").read_bytes()) == unpack(one.read_bytes())


def test_an_existing_folder_is_left_alone(run_on_ray, capsys, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "notes").touch()
    assert run_on_ray("--ray", "1") is None and "must be a new folder" in capsys.readouterr().err
    assert (tmp_path / "out" / "notes").exists()


def test_a_cluster_that_does_not_start_is_one_line(run_on_ray, capsys):
    from spacy_srl.cli import label_ray

    label_ray.start_local.side_effect = Exception("timed out")
    assert run_on_ray("--ray", "1") is None
    assert capsys.readouterr().err == "spacy-srl: Ray did not start: timed out\n"


def test_a_workers_failure_is_one_line(run_on_ray, capsys, tmp_path):
    from ray import data, exceptions

    data.read_parquet.side_effect = exceptions.RayError(
        "Traceback\n  ...\nSRLError: no CuPy\nRetry."
    )
    assert run_on_ray("--ray", "1") is None
    assert capsys.readouterr().err == "spacy-srl: a Ray worker failed: SRLError: no CuPy\n"
    assert not (tmp_path / "out").exists()


def test_a_worker_labels_on_its_gpu_in_any_thread(monkeypatch, loads):
    pyarrow = pytest.importorskip("pyarrow")
    gpu, seen = devices.Device(NumpyOps()), []
    monkeypatch.setattr(devices, "require_gpu", lambda id: gpu)
    monkeypatch.setattr(
        "spacy_srl.batch.stream.label_texts", lambda *_: seen.append(get_current_ops()) or [[]]
    )
    worker = _Labeller(None, {}, column="text", unit="triples", gpu=True, limit=5)
    with ThreadPoolExecutor(1) as thread:
        rows = thread.submit(worker, pyarrow.table({"text": ["Go.", "Too long."]})).result()
    assert seen[0] is gpu.ops
    assert rows["triples"].to_pylist() == [[], None]
    assert "limit of 5 characters: raise it with --max-record-chars" in rows["error"][1].as_py()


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
