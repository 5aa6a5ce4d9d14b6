"""Each loss against a literal, one-item-at-a-time transcription."""

import math
from itertools import combinations

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

import srt
from srt.model.tokens import Tokens
from srt.training import anchors, encode, task_examples
from srt.training.examples import Example
from srt.training.objective import Objective
from srt.training.settings import loss_weights
from tests import tiny_srt, tiny_training


@pytest.fixture
def model():
    with torch.no_grad():
        yield tiny_srt.open_gates(tiny_training.model())


def alone(model, example):
    return model(torch.tensor([example.ids]), community=example.community)


def values(model, examples):
    return {name: term.values.tolist() for name, term in Objective(model, model.config.mode).terms(examples).items()}


def test_the_pretraining_losses(model):
    documents = tiny_training.documents(3)
    examples = encode(model, [documents[0].model_copy(update={"text": documents[0].text + " life"}), *documents[1:]])
    expected, points = {name: [] for name in ("language", "first link", "later links", "basin", "r")}, []
    for example in examples:
        out, ((token, (first, second)),), ((_, basin),), ((_, r, confidence),) = (
            alone(model, example),
            example.chains,
            example.basins,
            example.rs,
        )
        assert model.tokenizer.decode(example.ids[token]) in ("computer", "memory")
        for t in range(example.scored_from, len(example.ids)):
            expected["language"].append(-out.logits[0, t - 1].softmax(0)[example.ids[t]].log())
        head, state = (
            model.semiotic.chain,
            (out.sign.interpretant[0, token], out.meta[0, token], out.readings[0, token]),
        )
        expected["first link"].append(-head(*state, torch.tensor(head.start)).softmax(0)[first].log())
        expected["later links"].append(-0.8 * head(*state, torch.tensor(first)).softmax(0)[second].log())
        expected["basin"].append(-out.basin_logits[0, token].softmax(0)[basin].log())
        expected["r"].append(confidence * (out.r_hat[0, token] - r) ** 2)
        points.append((out.sign.attractor[0, token] / out.sign.attractor[0, token].norm(), basin))
    expected["topology"] = [((a - b).norm() - 1.2 * (i != j)) ** 2 for (a, i), (b, j) in combinations(points, 2)]
    found = values(model, examples)
    for name, items in expected.items():
        assert found[name] == pytest.approx([float(item) for item in items], abs=1e-3), name
    assert len(expected["language"]) == sum(len(one.text.split()) - 1 for one in documents) + 1  # each text once


def test_the_contrast_and_the_anchors(model):
    own, objective = Example([4, 9, 11, 5], "a", "x"), Objective(model, model.config.mode)
    ids = torch.tensor([own.ids])
    as_a, as_b = (3 * model(ids, labels=ids, community=name).loss for name in "ab")
    found = objective.terms([own], contrast=True)
    assert found["contrast"].values.item() == pytest.approx(-torch.sigmoid(0.3 * (as_b - as_a)).log().item(), abs=1e-4)
    assert found["language"].values.sum().item() == pytest.approx(as_a.item(), abs=1e-4)  # the rival's does not count

    began = alone(model, own).logits[0].softmax(-1)
    model.semiotic.ben.tokens.weight.mul_(3)
    for held, before in ((own.ids, model.backbone(ids).logits[0].softmax(-1)), (own, began)):
        (example,) = anchors([held])
        expected = entropy(before, alone(model, example).logits[0].softmax(-1), axis=1)
        assert objective.terms([example])["anchor"].values.tolist() == pytest.approx(expected, abs=1e-5)
        assert expected.min() > 1e-4


def test_the_iconic_losses(model):
    objective, examples = Objective(model, model.config.mode), encode(model, tiny_training.documents(1))
    iconic, sign = model.semiotic.sel.iconic, torch.tensor(examples[0].ids[3])
    assert not objective.terms(examples)["stability"].values.any()
    iconic.sound.bias += 2
    terms = objective.terms(examples)
    assert terms["stability"].values.tolist() == pytest.approx([2.0] * 14)  # half of the subspace moved by 2
    error = (iconic.sound(iconic.sounds[sign]) - objective.grounding.sounds[sign]).square().mean().item()
    assert terms["alignment"].values.tolist() == pytest.approx([error] * 2)  # only the sign is a word of letters


def test_the_auxiliary_losses(model):
    tasks = task_examples(model, tiny_training.documents(1), simulations=1)
    bridge, commentary, simulation = (tasks[name][0] for name in ("bridge", "commentary", "simulation"))

    def missed(example, words):
        p, wanted = alone(model, example).logits[0].softmax(-1), model.tokenizer.encode(words)
        places = [t for t in range(example.scored_from, len(example.ids)) if example.ids[t] in wanted]
        return -sum(math.log(p[t - 1, example.ids[t]]) for t in places) / len(places)

    found = values(model, [bridge, commentary, simulation, tasks["chain"][0]])
    assert found["coverage"] == pytest.approx([max(missed(bridge, "w1 w2"), missed(bridge, "w7"))], abs=1e-4)
    assert found["completeness"] == pytest.approx([missed(commentary, "w5 w6")], abs=1e-4)
    assert found["outcome"] == pytest.approx([math.log(4)])  # this tokenizer cannot tell the four apart
    assert {"coherence", "r"} <= found.keys()


def test_the_curriculum():
    assert [loss_weights(done)["first link"] for done in (0, 0.2, 0.45, 0.7, 1)] == pytest.approx(
        [0, 0, 0.15, 0.3, 0.3]
    )
    assert [loss_weights(done)["alignment"] for done in (0, 0.5, 1)] == pytest.approx([0.1, 0.055, 0.01])
    assert (loss_weights(1)["r"], loss_weights(1)["topology"]) == pytest.approx((1.0, 0.6))


@given(st.text("ab é🙂\n,", max_size=12), st.text("abcé中", min_size=1, max_size=9), st.text("ab é🙂,", max_size=8))
def test_a_span_maps_to_the_fewest_tokens_that_hold_it(pythia, before, sign, after):
    tokens, decode = Tokens(pythia.tokenizer, before + sign + after), pythia.tokenizer.decode
    found = tokens.within(len(before), len(before + sign))
    assert decode(tokens.ids[: found[-1] + 1]).startswith(before + sign)
    assert not decode(tokens.ids[: found[-1]]).startswith(before + sign)
    assert sign in decode(tokens.ids[found[0] : found[-1] + 1])


def test_labels_follow_their_tokens_into_a_later_piece(model):
    first, second, *_ = encode(model, tiny_training.documents(1), max_tokens=3)
    assert not first.rs
    assert model.tokenizer.decode(second.ids[second.rs[0][0]]) == "computer"


def test_an_unknown_community_is_refused(model):
    with pytest.raises(ValueError, match="Unknown community 'c'"):
        encode(model, [srt.Document(id="x", text="a life", community="c", origin="test")])
