"""The loop that fine-tuning and the bundle share."""

import pytest

torch = pytest.importorskip("torch")

from spacy_srl.training.loop import Loop  # noqa: E402


def falling(steps, hook, memory=lambda step: step):
    """Under a steady gradient, Adam lowers the weight by its rate: to -1, -2, -3 and so on."""
    model = torch.nn.Linear(1, 1, bias=False)
    model.weight.data.zero_()
    loop = Loop([(model, 2.0)], memory)
    passes = (model.weight.sum().backward() for _ in range(steps))
    loop.run(passes, lambda: 0.5, lambda _: hook(loop, model))
    return model.weight.item()


@pytest.mark.parametrize("memory, end", [(lambda step: step, -2.5), (lambda step: 1, -4)])
def test_a_run_ends_at_the_average(memory, end):
    assert falling(9, lambda loop, model: loop.step < 4, memory) == pytest.approx(end)


def test_scoring_the_average_leaves_training_alone_and_can_keep_it():
    seen = []

    def hook(loop, model):
        with loop.averaged():
            seen.append(model.weight.item())
            if loop.step == 2:
                loop.keep()
        return True

    assert falling(4, hook) == pytest.approx(-1.5)
    assert seen == pytest.approx([-1, -1.5, -2, -2.5])
