"""`fit` and its check, the counts, the adapters, and the model that ships."""

import copy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from scipy.stats.contingency import expected_freq
from sklearn.metrics import roc_auc_score

import srt
from srt import training
from srt.corpus.copies import originals
from srt.model.likelihood import losses_by_community
from srt.pretrained import FOLDER
from srt.training.counts import Candidates, Counts
from srt.training.examples import Example
from srt.training.objective import Objective
from srt.widget import Readings
from tests import tiny, tiny_srt, tiny_training


def posts(dialect=True, authors=40, each=8):
    """Each author has pet words. With a `dialect`, each side also has its own company for "computer"."""
    random, rows = np.random.default_rng(0), []
    for author in range(authors):
        pets = random.integers(16, 48, size=3)
        for _ in range(each):
            sign = random.choice(["computer", "device"])
            own = random.integers(4, size=4) + (4 * (author % 2) if dialect and sign == "computer" else 8)
            words = [f"w{n}" for n in random.permutation([*own, *pets, *random.integers(12, 48, size=6)])]
            rows.append((" ".join([*words[:6], sign, *words[6:]]), "ab"[author % 2], f"author {author}"))
    return pd.DataFrame(rows, columns=["text", "community", "author"])


def fit(rows, **options):
    return srt.fit(srt.read_corpus(rows), tiny_srt.backbone(), tokenizer=tiny.tokenizer(), progress=False, **options)


@pytest.fixture(scope="module")
def fitted():
    return fit(posts())


def test_it_learns_a_dialect_and_says_so(fitted):
    assert (fitted.config.check.learned, fitted.config.check.authors) == (True, 40)
    new = posts(authors=60).tail(160).query("text.str.contains('computer')")
    losses = losses_by_community(fitted, fitted.tokenizer(new["text"].tolist())["input_ids"])
    assert roc_auc_score(new["community"], losses[:, 0] - losses[:, 1]) > 0.9


def test_twenty_one_speakers_are_enough_for_a_check():
    check = fit(posts(authors=21)).config.check
    assert (check.learned, check.authors, check.texts) == (True, 21, 168)


def test_authors_pet_words_are_no_community():
    with pytest.warns(UserWarning, match="did not learn the communities"):
        fit(posts(dialect=False))
    with pytest.warns(UserWarning, match="Too few texts or authors"):
        fit(posts(authors=4))


def test_the_sampled_vocabulary_gives_the_models_own_loss(fitted):
    examples = training.encode(fitted, srt.read_corpus(posts()).to_documents())
    sampled = Candidates(examples, fitted.semiotic.shape.vocabulary, 24, "cpu")
    assert len(sampled.draw(examples[:1])[0]) < 0.6 * fitted.semiotic.shape.vocabulary
    torch.manual_seed(0)
    with torch.no_grad():
        exact, estimated = (
            torch.cat([objective.terms([one])["language"].values for one in examples[:40]])
            for objective in (Objective(fitted, srt.Mode(), None, own) for own in (None, sampled))
        )
    assert abs((estimated - exact).mean()) < 0.05
    assert 0 < (estimated - exact).std() < 0.3 * exact.std()


def test_an_authors_own_counts_are_left_out():
    random = np.random.default_rng(0)
    examples = [Example(random.integers(9, size=5).tolist(), "ab"[n % 2], f"author {n % 6}") for n in range(30)]
    counts, groups = Counts(examples, ["a", "b"], 9), ["author 3", "no one", "author 0", "author 3"]
    for group, odds in zip(groups, counts.odds(groups), strict=True):
        table = np.zeros((2, 9))
        for author in {one.group for one in examples} - {group}:
            own = [one for one in examples if one.group == author]
            table["ab".index(own[0].community)] += [sum(n in one.ids for one in own) ** 0.7 for n in range(9)]
        expected = np.log((table + 2) / (expected_freq(table) + 2))
        np.testing.assert_allclose(odds[0] - odds[1], expected[0] - expected[1], atol=1e-5)


def test_decoding_padding_and_storage_change_nothing(fitted, tmp_path):
    fitted.save_pretrained(tmp_path)
    model, ids = srt.SRT.from_pretrained(tmp_path, backbone=tiny_srt.backbone()), tiny_srt.tokens(1)
    assert torch.equal(model(ids).logits, fitted(ids).logits)
    assert model.config == fitted.config
    whole = tiny_srt.open_gates(model)(ids, community="a", labels=ids)
    first = model(ids[:, :5], community="a", use_cache=True)
    rest = model(ids[:, 5:], community="a", cache=first.cache, logits_to_keep=2)
    padded = model(torch.nn.functional.pad(ids, (3, 0)), (torch.arange(15) > 2)[None], community="a")
    for other in (rest, padded):
        torch.testing.assert_close(other.logits[:, -2:], whole.logits[:, -2:], atol=1e-4, rtol=0)
        torch.testing.assert_close(other.r_hat[:, -7:], whole.r_hat[:, -7:], atol=1e-4, rtol=0)
    assert whole.loss.item() == pytest.approx(
        torch.nn.functional.cross_entropy(whole.logits[0, :-1], ids[0, 1:]).item()
    )


def test_what_was_never_trained_is_blank(fitted):
    words = srt.analyze(fitted, "the computer w1").to_frame()
    assert words[["r_hat", "regime", "basin_a"]].isna().all(axis=None)
    ids = torch.tensor([fitted.tokenizer.encode("the computer w1")])
    assert words["loss_a"][1:].sum() == pytest.approx(2 * fitted(ids, labels=ids, community="a").loss.item(), rel=1e-4)


def test_near_copies_are_found():
    text = " ".join(f"word{n}" for n in range(60))
    assert originals([text, "something else", f"RT {text.upper()} so true", text[:100]]).tolist()[:3] == [0, 1, 0]


def test_anchors_hold_training_back():
    moved, ordinary = [], tiny_srt.tokens(32).tolist()
    for held in ({}, {"anchors": training.anchors(ordinary)}):
        model = tiny_srt.fresh(config=srt.SRTConfig(communities=["a", "b"]))
        before = model(tiny_srt.tokens(8, seed=1)).logits.softmax(-1)
        sources = {"posts": training.encode(model, srt.read_corpus(posts()).to_documents())} | held
        training.train(model, sources, training.Training(steps=15, counts=False), progress=False)
        moved.append((model(tiny_srt.tokens(8, seed=1)).logits.softmax(-1) - before).abs().sum().item())
    assert moved[1] < 0.6 * moved[0]


def test_the_four_tasks_change_nothing_outside_them():
    model, ids = tiny_srt.open_gates(tiny_training.model()), tiny_srt.tokens()
    model.config = model.config.model_copy(update={"learned": ["language"]})
    modes = ["standard", "aware", "reflexive", srt.ABLATIONS["backbone alone"]]
    before = [model(ids, mode=mode).logits for mode in modes]
    model.add_adapters(4)
    tasks = training.task_examples(model, tiny_training.documents(4), simulations=4)
    training.train(model, tasks, training.Training(steps=4, curriculum=False), progress=False)
    assert all(torch.equal(model(ids, mode=mode).logits, own) for mode, own in zip(modes, before, strict=True))
    assert not torch.allclose(model(ids, mode=srt.Mode(adapters=True)).logits, before[1])
    assert model.shows("r")


def test_r_hat_learns_english_and_is_shown_only_then(pythia, fitted):
    model = srt.SRT.from_backbone(copy.deepcopy(pythia.model), pythia.tokenizer, srt.SRTConfig(communities=["a", "b"]))
    training.teach_r_hat(model, progress=False)
    rows = pd.read_csv(Path(__file__).parents[3] / "data/seed/disputes-test.csv", comment="#")
    assert roc_auc_score(rows["kind"] == "contested", srt.score(model, rows["text"])["r_hat"]) > 0.85
    assert (model.shows("r"), fitted.shows("r")) == (True, False)  # the second has random weights


@pytest.fixture(scope="module")
def congress():
    return srt.load_pretrained("congress")


@torch.no_grad()
def test_each_module_moves_the_shipped_models_logits(congress):
    ids = torch.tensor([congress.tokenizer.encode("The people of this state work for their children")])
    full = congress(ids, community="Democrat").logits.log_softmax(-1)
    for name, mode in srt.ABLATIONS.items():
        assert (congress(ids, community="Democrat", mode=mode).logits.log_softmax(-1) - full).abs().max() > 1e-3, name


def test_the_shipped_model_does_the_four_tasks(congress):
    assert "unborn" in " ".join(srt.predict_chain(congress, "Abortion", "Republican"))
    bridge = srt.write_bridge(congress, "abortion", ["Democrat", "Republican"])
    parts = dict(line.split(": ", 1) for line in bridge.splitlines())
    assert list(parts) == ["Sign", "Position", "Democrat", "Republican", "Parting", "Ground"]
    assert ("woman" in parts["Democrat"], "unborn" in parts["Republican"]) == (True, True)
    assert "finds no dispute" in srt.write_bridge(congress, "waffles", ["Democrat", "Republican"], 4)
    assert srt.write_commentary(congress, "They talked about freedom.").startswith("Sign: freedom.\nPosition: post")
    assert [srt.simulate(congress, r).outcome for r in (-0.8, 0.8)] == ["converge", "split"]


def test_the_shipped_model_leans_as_anyone_would_expect(congress):
    assert sum(path.stat().st_size for path in (FOLDER / "congress").glob("*.safetensors")) <= 15e6
    texts = [
        "We must tackle the climate crisis and invest in clean energy, child care and affordable housing.",
        "The Biden administration's reckless spending and open border have caused record inflation.",
    ]
    assert losses_by_community(congress, congress.tokenizer(texts)["input_ids"]).argmin(1).tolist() == [0, 1]
    widget = Readings(congress, texts[0])
    widget.sentence.value = "Cut <b>taxes</b> now."
    assert "As Republican" in widget.view.value
    assert "<b>taxes" not in widget.view.value
    widget.sentence.value = " "
    assert "is empty" in widget.view.value
    with pytest.raises(ValueError, match=r"choose from \['congress'\]"):
        srt.load_pretrained("parliament")
