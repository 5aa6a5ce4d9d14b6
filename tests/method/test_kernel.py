import pytest
import torch

from semlenia.method.geometry import Geometry
from tests import tiny


def test_whitening_makes_rows_isotropic_and_keeps_the_logits():
    torch.manual_seed(0)
    rows, state = torch.randn(5000, 8) * torch.arange(1, 9) + 3, torch.randn(8)
    space = Geometry.whitened(rows)
    tokens = (rows - space.mean) @ space.token_map
    torch.testing.assert_close(tokens.T @ tokens / len(rows), torch.eye(8), atol=1e-3, rtol=0)
    assert (tokens @ (state @ space.state_map) - rows @ state).std() < 1e-3


def test_a_flat_direction_is_not_blown_up():
    torch.manual_seed(0)
    rows = torch.randn(100, 4)
    rows[:, 0] = 2.0
    assert Geometry.whitened(rows).tokens(slice(None)).isfinite().all()


def test_padded_rows_play_no_part_in_whitening(llama):
    other = tiny.substrate()
    other.head.weight.data[len(tiny.VOCABULARY) :] = 50
    field = other.kernel(tiny.WORDS).field
    assert torch.equal(field, llama.kernel(tiny.WORDS).field)
    assert field[len(tiny.VOCABULARY) :].eq(0).all()


def test_nearest_tokens_are_the_concept(pythia):
    nearest = pythia.kernel(["piano", "violin", "guitar"]).nearest(5)
    assert {" piano", " violin", " guitar"} <= set(nearest["token"])
    assert nearest["cosine"].is_monotonic_decreasing


def test_split_words(pythia):
    paper, whitened = (pythia.kernel(["Conductor", "harpsichord"], name).pieces() for name in ("paper", "whitened"))
    assert ["".join(pieces) for pieces in paper["split"]] == [" Conductor", " harpsichord"]
    assert paper["used"].tolist() == [pieces[:1] for pieces in paper["split"]]
    assert whitened["used"].tolist() == [[" conductor"], whitened["split"][1]]


@pytest.mark.parametrize(
    ("words", "message"),
    [([], "concept is empty"), ("computer", "list of words"), ([" "], "non-empty"), (["zebra"], "vocabulary")],
)
def test_bad_concepts(llama, words, message):
    with pytest.raises(ValueError, match=message):
        llama.kernel(words)
