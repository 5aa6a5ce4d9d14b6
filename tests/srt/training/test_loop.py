from collections import Counter
from itertools import count, islice

import pytest
import torch

import srt
from srt.training import Training, encode, loop, task_examples, train
from srt.training.batches import mixed
from srt.training.scoring import item_losses, trivial_losses
from tests import tiny, tiny_srt, tiny_training
from tests.launch import launch
from tests.tiny_training import SETTINGS, assert_same, documents, model, run


@pytest.fixture(scope="module")
def uninterrupted():
    trained = model(scratch=True)  # GPT-2 from scratch has dropout, which must repeat too
    return trained, run(trained)


def test_it_learns_what_is_there_to_learn():
    one = model("llama", scratch=True)
    settings = Training(steps=200, batches=1, batch_tokens=100, learning_rate=5e-3, backbone_rate=5e-3)
    train(one, {"all": encode(one, documents(400))}, settings, progress=False)  # too many to learn by heart
    items = item_losses(one, encode(one, documents(seed=1)))
    gain = (trivial_losses(items, one, encode(one, documents())) - items["value"]).groupby(items["loss"]).mean()
    assert (gain.drop("stability") > 0).all(), gain
    assert one.semiotic.rrm.gamma.min() > 0
    assert items.query("loss == 'first link'")["value"].mean() < 0.3  # blind to the community, the best is ln 2


def test_a_killed_run_resumes_exactly(tmp_path, monkeypatch, uninterrupted):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    killed, calls = model(scratch=True), count()
    killed.register_forward_pre_hook(lambda *_: 1 / (10 - next(calls)) and None if torch.is_grad_enabled() else None)
    with pytest.raises(ZeroDivisionError):
        run(killed, checkpoint=tmp_path)
    resumed, passes = model(scratch=True), []
    resumed.register_forward_pre_hook(lambda *_: passes.append(torch.is_grad_enabled()))
    assert run(resumed, checkpoint=tmp_path).equals(uninterrupted[1])
    assert_same(resumed, uninterrupted[0])
    assert sum(passes) == 2 * SETTINGS.batches

    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:-9])
    run(model(scratch=True), SETTINGS.model_copy(update={"steps": 1}), checkpoint=tmp_path)  # another run ignores it
    with pytest.raises(ValueError, match=r"checkpoint .* is damaged"):
        run(model(scratch=True), checkpoint=tmp_path)


@pytest.mark.slow
def test_two_processes_reach_the_weights_of_one(tmp_path, uninterrupted):
    assert launch(tiny_training.__file__, tmp_path) == [0, 0]
    ids, expected = tiny_srt.tokens(), uninterrupted[0]
    for rank in "01":
        spread = srt.SRT.from_pretrained(tmp_path / rank)
        assert_same(spread, expected, rtol=0, atol=1e-4)
    assert (model(scratch=True)(ids).logits - expected(ids).logits).abs().max() > 0.1


def test_mixed_precision_follows_full_precision():
    exact, half = (run(model("llama"), SETTINGS.model_copy(update={"precision": kind})) for kind in ("no", "bf16"))
    assert 0 < (exact["language"] - half["language"]).abs().max() < 0.1
    one = model()
    state = torch.get_rng_state()
    run(one, Training(steps=1))
    assert torch.equal(state, torch.get_rng_state())


def test_the_mix_is_kept():
    examples = encode(model(), documents())
    sources = {name: [one for one in examples if one.community == name] for name in "ab"}
    batches = islice(mixed(sources, {"a": 3, "b": 1}, SETTINGS), 40)
    assert Counter(batch[0].community for batch in batches) == {"a": 30, "b": 10}
    with pytest.raises(ValueError, match="mix must"):
        train(model(), sources, SETTINGS, mix={"a": 1})


@pytest.mark.parametrize("family", ["llama", "gpt2", "gpt_neox"])
def test_adapters_train_are_saved_and_come_off(tmp_path, family):
    one, ids = model(family), tiny_srt.tokens()
    one.add_adapters(2)
    losses = train(
        one,
        task_examples(one, documents(4), simulations=4),
        Training(steps=2, batches=4, batch_tokens=30),
        progress=False,
    )
    assert {"coherence", "coverage", "completeness", "outcome"} <= set(losses)
    bare, tasked = tiny.model(family), srt.Mode(adapters=True)
    assert torch.equal(one.backbone(ids).logits, bare(ids).logits)
    assert not torch.equal(one(ids, mode=tasked).logits, one(ids).logits)
    one.save_pretrained(tmp_path)
    again = srt.SRT.from_pretrained(tmp_path, backbone=tiny.model(family))
    assert torch.equal(again(ids, mode=tasked).logits, one(ids, mode=tasked).logits)
    returned = one.detach()
    assert_same(returned, bare)
    assert all(weight.requires_grad for weight in returned.parameters())


def test_the_plain_calls_give_what_was_taught():
    one = model("llama", scratch=True)
    with pytest.raises(ValueError, match="not been fine-tuned on bridges"):
        srt.write_bridge(one, "computer", ["a", "b"])
    settings = Training(steps=40, batches=4, batch_tokens=40, backbone_rate=1e-2, curriculum=False)
    train(one, task_examples(one, documents(4), simulations=4), settings, progress=False)
    context = documents(1)[0].text
    chains = [srt.predict_chain(one, "computer", name, context) for name in "ab"]
    assert [chain[0][:5] for chain in chains] == ["w1 w2", "w3 w4"]  # its tokenizer has no ">", and no line break
    bridge = srt.write_bridge(one, "computer", ["a", "b"], 2)
    assert [line.partition(":")[0] for line in bridge.splitlines()] == ["Sign", "a", "b", "Parting", "Ground"]
    assert "Interpretants: a, " in srt.write_commentary(one, context)
    assert srt.simulate(one, -0.1, subcritical=True).expected == "hysteresis"
