import subprocess
import sys

import pytest
import torch
from scipy.spatial.distance import jensenshannon

import srt
from _semlenia_shared.models.caches import cache_in
from tests import tiny, tiny_srt
from tests.tiny_srt import tokens


def test_each_word_gets_its_last_tokens_values(smol):
    config = srt.SRTConfig(communities=["a", "b"], prototypes=["liberty", "<b>equality</b>"])
    model = tiny_srt.open_gates(srt.SRT.from_backbone(*smol, config))
    text = "Unfreedom’s café, <script> $5 and $6."
    report = srt.analyze(model, text)
    frame = report.to_frame()
    assert frame["word"].tolist() == ["Unfreedom’s", "café", "script", "5", "and", "6"]
    for word in frame.itertuples():
        ids = torch.tensor([smol[1].encode(text[: word.end])])
        output = model(ids, communities=["a", "b"])
        r_hats = [own.r_hat[0, -1].item() for own in output.by_community.values()]
        assert word.r_hat == pytest.approx(sum(r_hats) / 2, abs=1e-3)
        a, b = (model(ids, community=name).logits[0, -1].detach().softmax(0) for name in "ab")
        assert word.divergence == pytest.approx(jensenshannon(a, b) ** 2, rel=1e-2)
    assert {link for chain in frame["chain_a"] for link in chain} <= set(config.prototypes)
    assert all(len(set(chain)) == len(chain) for chain in frame["chain_a"])
    assert "<script" not in report._repr_html_()
    assert "<b>equality" not in report._repr_html_()
    model.detach()


def test_an_untrained_model_says_so(llama_srt):
    assert "untrained" in srt.analyze(tiny_srt.fresh(), tiny.PROMPT)._repr_html_()
    assert "untrained" not in repr(srt.analyze(llama_srt, tiny.PROMPT))


def test_the_models_own_alerts_have_the_calibrated_thresholds(llama_srt):
    def alarms(**options):
        return llama_srt(tokens(100, 64, seed=1), **options).alerts["slowing"].any(1).float().mean()

    assert alarms() == 0  # until it is calibrated
    srt.calibrate(llama_srt, [" ".join(tiny.VOCABULARY[token] for token in row) for row in tokens(150, 64)])
    assert alarms() <= 0.1 < 0.9 < alarms(mode=srt.Mode(csd_threshold=1.5))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model(tokens(), community="z"), r"Unknown community 'z': this model knows \['a', 'b', 'c'\]"),
        (lambda model: model(tokens(), community={"a": -1, "b": 2}), "not negative"),
        (lambda model: model(tokens(), community=["a"] * 3), "each of the batch's 2 rows"),
        (lambda model: model(tokens(), mode="calm"), "mode must be one of"),
        (lambda model: model(tokens(length=300)), "past the backbone's context of 256"),
        (lambda model: model(tokens(), cache=cache_in(model.backbone(tokens()))), "bare backbone"),
        (lambda model: model.generate(tokens(1, 2), torch.tensor([[1, 0]])), "pad on the left"),
        (lambda model: srt.analyze(model, " … "), "no words"),
        (lambda model: srt.analyze(model, "life", ["a"]), "two or more"),
        (lambda _: srt.SRTConfig(communities=["a", "a"]), "named twice"),
        (lambda _: srt.Mode(strength=2), "less than or equal to 1"),
    ],
)
def test_bad_input(llama_srt, call, message):
    with pytest.raises(ValueError, match=message):
        call(llama_srt)


def test_srt_stands_alone_and_both_import_quietly():
    code = "import sys, srt; assert 'semlenia' not in sys.modules; import semlenia"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")
