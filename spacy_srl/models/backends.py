"""Which form a component's model is in, and the moves between forms.

A pretrained model starts packed, and runs on ONNX Runtime. It unpacks into torch to train, or to
use a GPU that ONNX Runtime cannot. A new model is in torch from the start.
"""

from __future__ import annotations

import warnings
from importlib.util import find_spec
from pathlib import Path

from thinc.api import Model

from ..arrays.inventory import Inventory
from ..arrays.settings import Settings
from ..arrays.targets import learn_features
from ..arrays.traits import learn_traits
from ..errors import ModelError, SRLError
from ..extras import needs
from . import cascade, pretrained
from .devices import BLIND_TORCH, Device
from .saved import Saved, saved_roles
from .task import Task
from .turns import turn

BACKENDS = "auto", "onnx", "torch"
_FOR_TORCH = "Training, the torch back end or a GPU"


class Backend:
    def __init__(
        self, model: Model, name: str, threads: int, lang: str | None, size: str = "small"
    ) -> None:
        pretrained.check_name(size)
        if size != "small" and model.attrs.get("path", True):
            raise SRLError(f"pretrained = {size!r} is a whole model: give no `model` beside it")
        if name not in BACKENDS:
            raise SRLError(f"backend is one of {', '.join(BACKENDS)}, not {name!r}")
        self.model, self.name, self.threads, self.lang = model, name, threads, lang
        self.pretrained, self.size = "path" in model.attrs, size
        self.device = Device.current()
        self._labels_in_torch = name == "torch"
        # The packed files, for as long as they are what the model is.
        self.packed: Saved | None = None

    def _open(self) -> None:
        """Read a pretrained model on first use, so that a saved pipeline never reads the bundle."""
        if self.pretrained and "inventory" not in self.model.attrs:
            path = self.model.attrs["path"]
            self.load(Saved.read(Path(path)) if path else pretrained.read(self.size))
            if path is None and self.lang not in ("en", None):
                warnings.warn(
                    f"joint_srl's bundled model is for English, and this pipeline's language is "
                    f"{self.lang!r}: train a model for it",
                    stacklevel=2,
                )

    def inventory(self) -> Inventory | None:
        with turn():
            self._open()
        return self.model.attrs["inventory"]

    def roles(self) -> list[str]:
        """spaCy asks for these before it loads a saved pipeline, so this opens no model."""
        if "inventory" not in self.model.attrs:
            path = self.model.attrs["path"]
            return saved_roles(Path(path)) if path else pretrained.roles(self.size)
        return self.model.attrs["inventory"].roles if self.model.attrs["inventory"] else []

    def settings(self) -> Settings:
        self.inventory()
        return self.model.attrs["settings"]

    def ready(self, training: bool = False) -> Model:
        """The model, in the form that is to run."""
        if self.inventory() is None:
            raise SRLError(
                "this joint_srl has a new model that is not trained: call nlp.initialize with "
                "examples, or leave `model` out of its config to get the bundled one"
            )
        with turn():
            if (training or self._labels_in_torch) and not self.model.shims:
                with needs("train", _FOR_TORCH):
                    from .torch.packing import unpack

                with self.device.use():
                    self.model = cascade.load(self.save(), unpack)
        if self.name == "onnx" and not training and self.packed is None:
            raise SRLError("the onnx back end runs packed models: make one with spacy-srl export")
        return self.model

    def changed(self) -> None:
        """The weights are about to change, which outdates the packed files and the calibration."""
        self.packed = None
        cascade.detach(self.model)
        self.model.attrs["inventory"].calibration = {}

    def grow(self) -> None:
        from .torch.model import grow

        self.changed()
        with self.device.use():
            grow(self.model)

    def initialize(
        self,
        task: Task,
        frames: Path | None = None,
        examples: Path | None = None,
        *,
        keep: bool = False,
        gold_syntax: bool = False,
    ) -> Model:
        """With ``keep``, any trained model keeps its weights and labels, as a pretrained one does.

        With ``gold_syntax``, the features include those of the gold parses.
        """
        keep = keep or self.pretrained
        if examples is not None and (frames is None or self.settings().network != "joint"):
            raise SRLError("frame_examples needs frames, and a joint model: the tagger reads none")
        annotated = any(gold.frames for gold in task.golds)
        if keep and not annotated:
            return self.model
        if not annotated:
            raise SRLError(
                "no training example has a frame: read the corpus with spacy_srl.Corpus.v1, or "
                "save the DocBin with store_user_data=True"
            )
        model = self.ready(training=True) if keep else self.model
        inventory = model.attrs["inventory"] if keep else Inventory()
        inventory.learn(task.golds)
        parsed = [window.request.sentence for window in task.windows]
        if gold_syntax:
            learn_features(inventory, model.attrs["settings"], task.golds, task.golds)
        learn_features(inventory, model.attrs["settings"], parsed, task.golds)
        if frames is None:
            inventory.lexicon.learn(task.golds)
        else:
            from ..corpora.framefiles import read_frame_files
            from ..corpus import read

            files = read_frame_files(frames)
            inventory.lexicon.learn(task.golds, files.rolesets, files.examples)
            if examples is not None:
                learn_traits(inventory, files.rolesets, read(examples))
        if keep:
            self.grow()
        else:
            from .torch.model import initialize, window_docs

            with self.device.use():
                initialize(model, inventory, window_docs(task.docs, task.windows[:10]))
        return model

    def save(self) -> Saved:
        inventory, attrs = self.inventory(), self.model.attrs
        if self.packed is not None:
            # The inventory is saved anew, since calibration changes it and no weight.
            return self.packed.repacked(inventory, self.packed.files)
        if inventory is None:
            return Saved.create("untrained", attrs["settings"], None, {})
        from .torch.model import save

        with self.device.use():
            files = save(self.model)
        return Saved.create("torch", attrs["settings"], inventory, files, width=attrs["width"])

    def load(self, saved: Saved) -> Model:
        form = saved.meta["form"]
        try:
            if form == "packed":
                self.model = self._load_packed(saved)
            elif form == "torch":
                with needs("train", _FOR_TORCH):
                    from .torch.encoder import build_encoder
                    from .torch.model import build_model, load

                with self.device.use():
                    if self.pretrained or not self.model.layers:
                        self.model = build_model(build_encoder(), saved.settings)
                    load(self.model, saved.inventory(), saved.meta["width"], saved.files)
        except SRLError:
            raise
        except (KeyError, TypeError, ValueError, RuntimeError) as error:
            cause = " ".join(str(error).split())[:300]
            raise ModelError(
                f"the saved model is damaged or does not fit its config: {cause}"
            ) from error
        self.packed = saved if form == "packed" else None
        return self.model

    def _load_packed(self, saved: Saved) -> Model:
        """A GPU is used through ONNX Runtime if that can be, and else through torch."""
        from . import packed, runtime

        model = packed.load_model(saved, self.threads)
        if not self.device.is_gpu or self.name == "torch":
            return model
        cuda = self.device.cuda
        if cuda is not None and model.attrs["runtime"].has_float_graph and runtime.cuda_available():
            self._labels_in_torch = False
            return packed.load_model(saved, self.threads, gpu=cuda)
        has_torch = bool(find_spec("torch") and find_spec("transformers"))
        self._labels_in_torch = self.name == "auto" and has_torch and self.device.suits_torch
        if not self._labels_in_torch:
            cause = f"a GPU needs the extra [{'train' if cuda is None else 'cuda'}]"
            if self.name == "onnx":
                cause = "the onnx back end needs onnxruntime-gpu, and a model with a float graph"
            elif has_torch:
                cause = BLIND_TORCH
            warnings.warn(f"joint_srl runs on the CPU: {cause}", stacklevel=2)
        return model
