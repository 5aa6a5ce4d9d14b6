"""Each module against its equations, written out one token at a time."""

import math
import statistics

import numpy as np
import pytest
import torch

import srt
from _semlenia_shared.models.layers import blocks_of
from srt.model.config import Shape
from srt.modules import mah, slowing
from tests import tiny, tiny_srt
from tests.tiny_srt import tokens

pytestmark = pytest.mark.usefixtures("no_gradients")


@pytest.fixture
def no_gradients():
    with torch.no_grad():
        yield


def close(first, second, atol=1e-4):
    torch.testing.assert_close(first, second, atol=atol, rtol=1e-4)


def affine(layer, *parts):
    return layer.weight @ torch.cat(parts) + (0 if layer.bias is None else layer.bias)


def standardized(vector):
    return (vector - vector.mean()) / (vector.var(correction=0) + 1e-5).sqrt()


def literal_sel(sel, token, embedded, c):
    source = sel.source.weight[token] if sel.scratch else affine(sel.source, embedded / embedded.square().mean().sqrt())
    e_r, iconic = source[: sel.widths[0]], sel.iconic
    sound = affine(iconic.sound, iconic.sounds[token] if iconic.is_word[token] else iconic.silent)
    e_o = torch.cat([source[sel.widths[0] :], sound, 0 * sound])
    e_i = affine(sel.interpret[2], affine(sel.interpret[0], e_r, c).relu())
    e_a = standardized(affine(sel.attract[0], e_r, e_o, e_i)) * sel.attract[1].weight + sel.attract[1].bias
    return e_r, e_o, e_i, e_a


def literal_mah(head, hidden, signs):
    x = [affine(head.extract, standardized(state)) + sign[2] for state, sign in zip(hidden, signs, strict=True)]
    q, k, p = head.project.weight.view(3, head.heads, head.size, -1)
    vectors = []
    for i in range(len(x)):
        features = []
        for h in range(head.heads):
            alpha = torch.stack([(q[h] @ x[i]) @ (k[h] @ x[j]) / math.sqrt(head.size) for j in range(i + 1)]).softmax(0)
            delta = torch.stack([((p[h] @ (x[i] - x[j])).square().mean() + mah.EPSILON).sqrt() for j in range(i + 1)])
            slope = np.polyfit(np.linspace(0, 1, i + 1), delta.numpy(), 1)[0] if i else 0
            features += [alpha @ delta, delta.max(), delta.var(correction=0), slope]
        features = torch.tensor([float(value) for value in features])
        vectors.append(affine(head.summarize[2], affine(head.summarize[0], features).relu()))
    return torch.stack(vectors)


def literal_rrm(rrm, taps):
    h, states = torch.zeros(rrm.meta), []
    for divergences in zip(*taps, strict=True):
        d = affine(rrm.mix, *divergences, torch.zeros(rrm.mix.in_features - len(taps) * rrm.meta))
        z, r = affine(rrm.gates, d, h).sigmoid().chunk(2)
        h = (1 - z) * h + z * affine(rrm.candidate, d, r * h).tanh()
        states.append(h)
    return torch.stack(states)


def literal_ben(ben, *inputs):
    v1 = affine(ben.first, *inputs).relu()
    v2 = affine(ben.second, v1).relu() + affine(ben.skip, *inputs)
    return affine(ben.third, v2)


def test_the_whole_pass(opened):
    """Spies on the blocks give each module's real inputs, and what the next block then received."""
    ids, own, backbone = tokens(1, 7), opened.semiotic, opened.backbone
    ids[0, 2] = 1  # not a word
    blocks, shape = blocks_of(backbone, own.shape.depth), own.shape
    made, received, states = [], [], []
    spies = [block.register_forward_hook(lambda _, __, out: made.append(out[0].reshape(7, -1))) for block in blocks]
    spies += [block.register_forward_pre_hook(lambda _, inputs: received.append(inputs[0][0])) for block in blocks]
    spies += [backbone.get_output_embeddings().register_forward_pre_hook(lambda _, inputs: states.append(inputs[0][0]))]
    output = opened(ids, mode=srt.Mode(strength=0.35))
    for spy in spies:
        spy.remove()

    embedded, signs = backbone.get_input_embeddings()(ids)[0], []
    odds, weights, spreads = own.communities.odds[0], [], []
    for t, token in enumerate(ids[0]):
        start = torch.stack(
            [
                literal_sel(own.sel, ids[0, s], embedded[s], own.communities.prototypes[0])[0]
                for s in range(min(t + 1, 5))
            ]
        )
        heard = odds[:, ids[0, : len(start)]].sum(1)
        weights.append((affine(own.communities.classifier, start.mean(0)) + 0.6 * heard).softmax(0))
        signs.append(literal_sel(own.sel, token, embedded[t], weights[-1] @ own.communities.prototypes))
        each = torch.stack([literal_sel(own.sel, token, embedded[t], c)[2] for c in own.communities.prototypes])
        spreads.append((each - each.mean(0)).square().sum(1).mean().sqrt()[None])
        close(torch.cat([part[0, t] for part in output.sign]), torch.cat(signs[-1]))

    taps = [literal_mah(head, made[layer - 1], signs) for head, layer in zip(own.mah, shape.taps, strict=True)]
    close(output.divergence[0], torch.stack(taps, dim=1))
    for site, layer in enumerate(shape.injections):
        h = literal_rrm(own.rrm, [tap for tap, depth in zip(taps, shape.taps, strict=True) if depth <= layer])
        close(received[layer], made[layer - 1] + math.tanh(1) * h @ own.rrm.out[site].weight.T)

    last, bare = states[0].clamp(-8, 8), opened(ids, mode=srt.Mode(ben=False)).logits[0]
    for t, h in enumerate(literal_rrm(own.rrm, taps)):
        estimate = literal_ben(own.ben, h, signs[t][3], spreads[t], last[t], 4 * last[: t + 1].sum(0) / (t + 4))
        direct = own.ben.direct @ torch.cat([last[t], 4 * last[: t + 1].sum(0) / (t + 4)])
        close(output.r_hat[0, t], estimate[0] + direct, atol=1e-3)
        counted = weights[t] @ odds
        agreement = math.tanh(2 * counted[ids[0, : t + 1]].sum() / math.sqrt(t + 5))
        m = own.ben.tokens.weight @ estimate[2:] + 0.6 * (1 + estimate[1] - own.ben.known * agreement) * counted
        close(output.logits[0, t], bare[t] + 0.7 * m, atol=1e-3)


@pytest.mark.parametrize("scratch", [False, True])
def test_what_the_first_block_receives(scratch):
    make = (
        (srt.SRT.from_scratch, tiny_srt.backbone().config) if scratch else (srt.SRT.from_backbone, tiny_srt.backbone())
    )
    model, seen = tiny_srt.open_gates(make[0](make[1], tiny.tokenizer(), tiny_srt.CONFIG)), []
    model.backbone.model.layers[0].register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0][0, 0]))
    model(torch.tensor([[4]]), community={"a": 1, "c": 3})
    own, embedded = model.semiotic, model.backbone.get_input_embeddings().weight[4]
    parts = literal_sel(own.sel, 4, embedded, torch.tensor([0.25, 0, 0.75]) @ own.communities.prototypes)
    assert [len(part) for part in parts] == [8] * 4
    close(
        seen[0],
        0.1 * torch.cat(parts) if scratch else embedded + embedded.square().mean().sqrt() * affine(own.sel.out, *parts),
    )


def test_chunks_do_not_change_the_mah(llama_srt, monkeypatch):
    whole = llama_srt(tokens(length=50)).features
    monkeypatch.setattr(mah, "_PAIRS", 1)
    close(llama_srt(tokens(length=50)).features, whole)


def test_cross_community_divergence(llama_srt):
    output = llama_srt(tokens(), communities=["a", "b", "c"])
    a, b, c = (llama_srt(tokens(), community=name).readings for name in "abc")
    close(
        output.cross_divergence, torch.stack([(x - y).square().sum(-1).sqrt() for x, y in ((a, b), (a, c), (b, c))], -1)
    )
    close(output.logits, llama_srt(tokens(), community={"a": 1, "b": 1, "c": 1}).logits)


def test_a_blend_leans_toward_the_least_that_any_of_its_communities_gives(llama_srt):
    """With the SEL off, the backbone's pass is the same for each community, so they can be read one at a time."""

    def read(community, **changes):
        return llama_srt(tokens(), community=community, mode=srt.Mode(sel=False, **changes))

    blend, bounds = {"a": 3, "c": 1}, tuple(read("a").r_hat.quantile(torch.tensor([0.3, 0.7])).tolist())
    common = torch.minimum(read("a").logits.log_softmax(-1), read("c").logits.log_softmax(-1) + math.log(3))
    even = read(blend, strength=1, regime_bounds=(99, 99))  # all subcritical, where λ is the strength
    close(even.logits.log_softmax(-1), common.log_softmax(-1))

    half = read(blend, strength=0.5, regime_bounds=(99, 99)).logits
    lean = torch.tensor([1, 5, 10])[(even.r_hat > bounds[0]).long() + (even.r_hat > bounds[1])]
    assert lean.unique().tolist() == [1, 5, 10]  # every regime occurs
    expected = even.logits + 2 * (lean[..., None] - 1) * (even.logits - half)  # the logits are linear in λ
    torch.testing.assert_close(read(blend, strength=1, regime_bounds=bounds).logits, expected, rtol=0, atol=1e-3)


def test_one_community_is_no_more_partisan_in_reflexive_mode(llama_srt):
    aware, reflexive = (
        llama_srt(tokens(), community=["a", {"a": 1, "b": 1}], mode=m).logits for m in ("aware", "reflexive")
    )
    assert torch.equal(aware[0], reflexive[0])
    assert not torch.allclose(aware[1], reflexive[1], atol=1e-3)


def test_the_papers_layers_at_7b():
    shape = Shape(4096, 32, 32000)
    assert (shape.taps, shape.injections, 2 * shape.channel) == ([8, 11, 22, 32], [8, 16, 24], 256)


def test_regimes():
    r_hat = torch.tensor([-0.5, -0.2, 0, 0.2, 0.5, math.nan])
    assert srt.modules.ben.regime(r_hat, srt.Mode()).tolist() == [0, 1, 1, 1, 2, -1]


def test_critical_slowing_down():
    torch.manual_seed(0)
    noise, mask = torch.randn(40, 600), torch.ones(40, 600, dtype=torch.bool)
    ratio, row = slowing.variance_ratio(noise, mask, 32), noise[0].tolist()
    assert ratio[0, 99].item() == pytest.approx(
        statistics.variance(row[68:100]) / statistics.variance(row[36:68]), rel=1e-4
    )
    assert ratio[:, :63].isnan().all()
    assert (ratio[:, 63:] > 1.5).float().mean() == pytest.approx(0.132, abs=0.02)  # the tail of F(31, 31)
    for t in range(1, 600):
        noise[:, t] += 0.8 * noise[:, t - 1]
    assert slowing.autocorrelation(noise, mask, 400)[:, -1].mean() == pytest.approx(0.8, abs=0.03)


def test_each_switch_acts_and_all_off_is_the_backbone(llama_srt):
    modes = {"full": srt.Mode(), "reflexive": "reflexive", "standard": "standard"} | srt.ABLATIONS
    logits = {name: llama_srt(tokens(), mode=mode).logits for name, mode in modes.items()}
    assert torch.equal(logits["backbone alone"], llama_srt.backbone(tokens()).logits)
    assert torch.equal(logits["standard"], llama_srt(tokens(), mode=srt.STAGES[1]).logits)
    assert [name for name in modes if torch.equal(logits[name], logits["full"])] == [
        "full",
        "reflexive",
        "no vision features",
    ]
