"""A tiny SRT and annotated documents for it. Run as a script, it trains and saves: tiny_training.py FOLDER"""

import sys
from pathlib import Path

import numpy as np
import torch

import srt
from srt.training import Training, encode, train
from tests import tiny

CONFIG = srt.SRTConfig(communities=["a", "b"], prototypes=["w1", "w2", "w3", "w4"])
SETTINGS = Training(steps=5, batches=3, batch_tokens=30)


def model(family="gpt2", scratch=False):
    backbone = tiny.model(family)
    torch.manual_seed(0)
    if scratch:
        return srt.SRT.from_scratch(backbone.config, tiny.tokenizer(), CONFIG)
    return srt.SRT.from_backbone(backbone, tiny.tokenizer(), CONFIG)


def documents(count=24, seed=0):
    """Each community has words of its own. "computer" is contested, and "memory" is not."""
    random, found = np.random.default_rng(seed), []
    for number in range(count):
        side, sign = number % 2, ("computer", "memory")[number // 2 % 2]
        before, after = (" ".join(f"w{10 * side + n}" for n in random.integers(10, 14, size=3)) for _ in range(2))
        span = {"start": len(before) + 1, "end": len(before) + 1 + len(sign)}
        chains = [
            span | {"community": name, "links": [{"text": text} for text in links]}
            for name, links in (("a", ["w1", "w2"]), ("b", ["w3", "w4"]))
        ]
        label = (
            {"basin": "boundary", "r": 0.8, "confidence": 0.5}
            if sign == "computer"
            else {"basin": "uncontested", "r": -0.6}
        )
        fields = {
            "id": f"{seed}-{number}",
            "text": f"{before} {sign} {after}",
            "community": "ab"[side],
            "origin": "test",
        }
        fields |= {"chains": chains, "attractors": [span | label], "metapragmatics": {"r": label["r"]}}
        found.append(srt.Document(**fields, bridge="Parting: w1 w2\nGround: w7", commentary="w5 w6"))
    return found


def run(one, settings=SETTINGS, **options):
    examples = encode(one, documents())
    return train(one, {"first": examples[:30], "second": examples[30:]}, settings, progress=False, **options)


def assert_same(first, second, **tolerance):
    torch.testing.assert_close(first.state_dict(), second.state_dict(), **tolerance or {"rtol": 0, "atol": 0})


if __name__ == "__main__":
    trained = model(scratch=True)
    run(trained, checkpoint=Path(sys.argv[1], "checkpoints"))
    trained.save_pretrained(Path(sys.argv[1], str(torch.distributed.get_rank())))
