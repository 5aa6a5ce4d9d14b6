"""What a frozen backbone makes of some texts. It is worked out once, and training then never runs the backbone."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor
from tqdm import tqdm

from _semlenia_shared.compiled import eagerly
from _semlenia_shared.files import Place, fingerprint, replacing
from _semlenia_shared.marks import weights_mark
from _semlenia_shared.matmul import fast_linear_layers

from .checkpoints import CODE

_LIKELIEST, _DRAWN = 15, 16
_TEXTS, _BATCH_TOKENS = 128, 512


@dataclass(frozen=True)
class States:
    """A row for each token of each text, one text after another.

    The whole vocabulary is too much to keep for every token. `rivals` stands for it: the token that really came next,
    the likeliest others, and a sample of the rest. `log_p` is the backbone's, and the sample shares what is left.
    """

    ids: Tensor  # [tokens]
    states: Tensor  # [tokens, width], the output head's input
    rivals: Tensor  # [tokens, 32]
    log_p: Tensor  # [tokens, 32]
    lengths: Tensor  # [texts]

    @cached_property
    def starts(self) -> Tensor:
        return self.lengths.cumsum(0) - self.lengths

    def predicting(self, texts: Tensor) -> tuple[Tensor, Tensor]:
        """The rows of these texts that have a next token, and for each its text's place in `texts`."""
        counts = self.lengths[texts] - 1
        place = torch.arange(len(texts)).repeat_interleave(counts)
        return torch.arange(len(place)) + (self.starts[texts] - counts.cumsum(0) + counts)[place], place


def read_states(
    backbone: Any, texts: Sequence[list[int]], checkpoint: Place | None = None, progress: bool = True
) -> States:
    """Run a backbone over some texts, once.

    Args:
        backbone: a causal language model.
        texts: the token ids of each, at least two.
        checkpoint: a folder for what has been read so far. The same call resumes from it.
        progress: whether to show a bar.

    Returns:
        The `States` that `learn_communities` and `learn_signs` take.
    """
    parts, identity = [], None if checkpoint is None else [CODE.mark(), weights_mark(backbone)]
    with (
        torch.no_grad(),
        eagerly(),
        fast_linear_layers(backbone),
        tqdm(total=sum(map(len, texts)), desc="reading", unit="token", mininterval=2, disable=not progress) as bar,
    ):
        for start in range(0, len(texts), _TEXTS):
            some = list(texts[start : start + _TEXTS])
            path = (
                None
                if checkpoint is None
                else Path(checkpoint, f"states-{fingerprint([identity, some])[:24]}.safetensors").expanduser()
            )
            parts.append(_load(path) if path and path.exists() else _read(backbone, some))
            if path and not path.exists():
                with replacing(path) as scratch:
                    save_file(parts[-1], scratch)
            bar.update(sum(map(len, some)))
    return States(*(torch.cat([part[field.name] for part in parts]) for field in fields(States)))


def _load(path: Path) -> dict[str, Tensor]:
    try:
        tensors = load_file(path)
        return {field.name: tensors[field.name] for field in fields(States)}
    except (SafetensorError, KeyError):
        raise ValueError(f"The checkpoint {path} is damaged. Delete it to read those texts again.") from None


def _read(backbone: Any, texts: list[list[int]]) -> dict[str, Tensor]:
    order, found, seen = sorted(range(len(texts)), key=lambda index: -len(texts[index])), {}, []
    random = torch.Generator().manual_seed(0)
    with backbone.get_output_embeddings().register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
        while order:
            count = max(1, _BATCH_TOKENS // len(texts[order[0]]))
            batch, order = order[:count], order[count:]
            ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(texts[index]) for index in batch], batch_first=True)
            logits, states = backbone(ids.to(backbone.device), use_cache=False).logits, seen.pop()
            for row, index in enumerate(batch):  # padding is on the right, where no real token sees it
                own = ids[row, : len(texts[index])]
                rivals, log_p = _rivals(logits[row, : len(own)], own.roll(-1), random)
                found[index] = own.int(), states[row, : len(own)].half().cpu(), rivals.int().cpu(), log_p.cpu()
    columns = zip(*(found[index] for index in range(len(texts))), strict=True)
    tensors = [*map(torch.cat, columns), torch.tensor([len(text) for text in texts])]
    return {field.name: tensor for field, tensor in zip(fields(States), tensors, strict=True)}


def _rivals(logits: Tensor, following: Tensor, random: torch.Generator) -> tuple[Tensor, Tensor]:
    p, following = logits.softmax(-1, dtype=torch.float32), following.to(logits.device)[:, None]
    own = p.gather(1, following)
    best, likeliest = p.scatter_(1, following, 0).topk(min(_LIKELIEST, p.shape[1]), sorted=False)
    total = p.scatter_(1, likeliest, 0).cumsum_(1)
    rest = total[:, -1:]
    places = (torch.arange(_DRAWN) + torch.rand(len(p), 1, generator=random)).to(rest) / _DRAWN  # evenly spaced
    drawn = torch.searchsorted(total, places * rest).clamp_max(p.shape[1] - 1)
    shares = torch.cat([own, best, (rest / _DRAWN).expand(-1, _DRAWN)], 1)
    return torch.cat([following, likeliest, drawn], 1), shares.clamp_min(1e-30).log()
