"""Teaching the tilt what each community would say, from states that were read once."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn.functional import cross_entropy, dropout, embedding, normalize
from tqdm import trange

from ..backbone import context_of
from ..model import SRT
from ..modules.tilt import Tilt
from .states import States

_TEXTS, _OTHERS = 64, 16  # in a batch: of the communities', and of the backbone's own
_SHARES = np.arange(1, 9) / 8


@dataclass(frozen=True)
class Lesson:
    """The settings of `learn_communities`. A part whose rate is 0 stays out."""

    steps: int | None = None  # by default two passes, and at least 40
    word_rate: float = 0.03
    context_rate: float = 0.2  # divided by the state's width
    contrast: float = 10.0  # the weight of telling the communities apart, beside the language loss
    anchor: float = 3.0  # the weight of leaving other text alone
    blind: bool = False  # a control: learn only what the communities share
    seed: int = 0


def own_samples(backbone: Any, tokenizer: Any, count: int, tokens: int = 64) -> list[list[int]]:
    """Ordinary text, with no download: what the backbone writes after a capitalized word of its vocabulary.

    Args:
        backbone, tokenizer: a causal language model.
        count, tokens: how many texts, and how long each is.

    Returns:
        The token ids of each. They are the same at every call.
    """
    size = min(len(tokenizer), backbone.get_input_embeddings().num_embeddings, 8000)
    words = tokenizer.batch_decode([[token] for token in range(size)])
    starts = [token for token, word in enumerate(words) if word.strip().istitle() and len(word) > 3] or range(size)
    ids = torch.tensor(np.random.default_rng(0).choice(starts, (count, 1)), device=backbone.device)
    new = int(min(tokens, context_of(backbone))) - 1
    options = {"do_sample": True, "temperature": 1.0, "top_k": 50, "top_p": 1.0, "pad_token_id": 0}
    with torch.random.fork_rng([backbone.device] if backbone.device.type == "cuda" else []):
        torch.manual_seed(0)
        parts = [
            backbone.generate(some, attention_mask=some * 0 + 1, min_new_tokens=new, max_new_tokens=new, **options)
            for some in ids.split(64)
        ]
    return torch.cat(parts).tolist()


def learn_communities(
    model: SRT,
    read: States,
    communities: ArrayLike,
    others: States,
    lesson: Lesson | None = None,
    progress: bool = True,
) -> list[float]:
    """Train a model's tilt, and its guess of the community. The backbone does not run.

    Args:
        model: an SRT whose config has a `tilt`. What that had learned is replaced.
        read: the texts, from `read_states`.
        communities: each text's, as its place in the model's list.
        others: ordinary texts, such as `own_samples`, on which the shared part must change little.
        lesson: the settings.
        progress: whether to show a bar.

    Returns:
        The loss at each step.
    """
    lesson, labels, tilt = lesson or Lesson(), torch.tensor(np.asarray(communities)), tilt_of(model)
    steps, balance = lesson.steps or max(40, 2 * len(labels) // _TEXTS), 1 / labels.bincount().clamp_min(1)
    sample = read.states[:: len(read.ids) // 50_000 + 1].float()
    tilt.cpu().centre, tilt.spread = sample.median(0).values, sample.std(0) + 1e-4
    table, history = _whitened(model.backbone.get_input_embeddings().weight), []
    with torch.random.fork_rng([]), torch.enable_grad():
        torch.default_generator.manual_seed(lesson.seed)
        axes = torch.randn(table.shape[1], tilt.tokens.shape[1]) / math.sqrt(table.shape[1] * tilt.tokens.shape[1])
        optimizer = _optimizer(tilt, axes, lesson)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: 1 - step / steps)
        order = torch.cat([torch.randperm(len(labels)) for _ in range(steps * _TEXTS // len(labels) + 1)])
        for step in trange(steps, desc="training", mininterval=2, disable=not progress):
            texts = order[step * _TEXTS : (step + 1) * _TEXTS]
            rows, place = read.predicting(texts)
            shared, own = _shifts(tilt, read, rows, lambda ids: table[ids] @ axes, noise=0.1)
            loss = -_gains(read, rows, shared).sum() / len(texts)
            if not lesson.blind:  # the shared part learns as if blind, or telling the sides apart would distort it
                each = _gains(read, rows, shared.detach() + own)
                gains = torch.zeros(len(texts), own.shape[-1]).index_add(0, place, each)
                loss = loss - gains[torch.arange(len(texts)), labels[texts]].mean()
                loss = loss + lesson.contrast * cross_entropy(0.3 * gains, labels[texts], balance[: own.shape[-1]])
            rows, _ = others.predicting(torch.randint(len(others.lengths), (_OTHERS,)))
            moved, log_p = _shifts(tilt, others, rows, lambda ids: table[ids] @ axes)[0][..., 0], others.log_p[rows]
            loss = loss + lesson.anchor * ((log_p + moved).logsumexp(1) - (log_p.exp() * moved).sum(1)).sum() / _OTHERS
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            history.append(loss.item())
    for group in optimizer.param_groups:
        for weight in group["params"]:
            weight.requires_grad_(False).grad = None
    tilt.tokens = (table @ axes).half().float()
    _rescale(tilt, 1, 1)
    tilt.to(model.semiotic.rrm.opening.device)
    _learn_to_infer(model, read, labels)
    model.config = model.config.model_copy(update={"learned": sorted({*model.config.learned, "community", "language"})})
    return history


def temper(model: SRT, read: States, communities: ArrayLike) -> tuple[float, float]:
    """Shrink the tilt to what held-out texts bear out, since training overstates it.

    The shared part gets its best size. A community's part gets the largest that keeps three quarters of its best gain.

    Args:
        model: one that `learn_communities` has trained.
        read, communities: other texts than it was trained on, and whose they are.

    Returns:
        The two factors.
    """
    labels, tilt = torch.tensor(np.asarray(communities)), tilt_of(model).cpu()
    texts = torch.arange(len(labels))[:: len(labels) // 2000 + 1]
    parts = [read.predicting(some) for some in texts.split(_TEXTS)]
    rows, shared, own = torch.cat([rows for rows, _ in parts]), [], []
    for (some, place), whose in zip(parts, labels[texts].split(_TEXTS), strict=True):
        common, each = _shifts(tilt, read, some, lambda ids: tilt.tokens[ids])
        shared.append(common)
        own.append(each[torch.arange(len(some)), :, whose[place]][..., None])
    common, each = torch.cat(shared), torch.cat(own)
    first = max(_SHARES, key=lambda share: _gains(read, rows, share * common).mean().item())
    gains = np.array([_gains(read, rows, first * common + share * each).mean().item() for share in (0, *_SHARES)])
    gains = gains[1:] - gains[0]
    second = _SHARES[gains >= min(0.75 * gains.max(), gains.max())].max()
    _rescale(tilt, first, second)
    tilt.to(model.semiotic.rrm.opening.device)
    return float(first), float(second)


@torch.no_grad()
def community_gains(model: SRT, read: States) -> NDArray[np.float32]:
    """How much less each text's loss is under each community than under the bare backbone.

    Args:
        model: an SRT with a tilt.
        read: the texts, from `read_states`.

    Returns:
        Nats [texts, communities], summed over each text. They are estimated from a sample of the vocabulary.
    """
    tilt, parts = tilt_of(model).cpu(), []
    for texts in torch.arange(len(read.lengths)).split(_TEXTS):
        rows, place = read.predicting(texts)
        shared, own = _shifts(tilt, read, rows, lambda ids: tilt.tokens[ids])
        parts.append(torch.zeros(len(texts), own.shape[-1]).index_add(0, place, _gains(read, rows, shared + own)))
    tilt.to(model.semiotic.rrm.opening.device)
    return torch.cat(parts).numpy()


def tilt_of(model: SRT) -> Tilt:
    if model.semiotic.tilt is None:
        raise ValueError("This SRT has the paper's form. Make one with SRTConfig(tilt=32), or use `srt.fit`.")
    return model.semiotic.tilt


def _shifts(tilt: Tilt, read: States, rows: Tensor, vectors: Any, noise: float = 0) -> tuple[Tensor, Tensor]:
    """The tilt of each rival token: the shared part [rows, rivals, 1], and each community's, which sum to 0."""
    ids, rivals = read.rivals[rows].long().unique(return_inverse=True)
    seen = dropout(tilt.standard(read.states[rows]), noise)
    context = tilt.context(seen).unflatten(-1, (tilt.words.shape[1], -1))
    words, tokens = embedding(rivals, tilt.words[ids]), embedding(rivals, vectors(ids))
    own = words[..., 1:] + tokens.detach() @ context[:, 1:].mT
    return (words[..., :1] + tokens @ context[:, :1].mT) * tilt.gate(seen).sigmoid()[:, None], own - own.mean(
        -1, keepdim=True
    )


def _gains(read: States, rows: Tensor, shifts: Tensor) -> Tensor:
    """The rise in the log-probability of the token that came next, which is the first rival."""
    return shifts[:, 0] - (read.log_p[rows][..., None] + shifts).logsumexp(1)


def _optimizer(tilt: Tilt, axes: Tensor, lesson: Lesson) -> torch.optim.Optimizer:
    for weight in (tilt.words, *tilt.context.parameters(), *tilt.gate.parameters()):
        weight.zero_().requires_grad_(True)
    rate = lesson.context_rate / len(tilt.centre)
    return torch.optim.Adam(
        [
            {"params": [tilt.words], "lr": lesson.word_rate, "eps": 1e-3},  # a token that is seen once moves little
            {"params": [tilt.context.weight], "lr": 2 * rate},
            {"params": [tilt.context.bias], "lr": 10 * rate},
            {"params": [axes.requires_grad_(True)], "lr": rate},
            {"params": list(tilt.gate.parameters()), "lr": 2 / len(tilt.centre)},
        ]
    )


def _rescale(tilt: Tilt, shared: float, own: float) -> None:
    """Multiply each part, and centre the communities' so that their even blend is nothing."""
    rows = tilt.words.shape[1]
    for weight in (tilt.words.T, tilt.context.weight.view(rows, -1), tilt.context.bias.view(rows, -1)):
        weight[0] *= shared
        weight[1:] = own * (weight[1:] - weight[1:].mean(0))


def _whitened(weight: Tensor) -> Tensor:
    """Token vectors with no direction that they all share, so that related tokens can learn from each other."""
    table = weight.detach().cpu().float()
    table = table - table.mean(0)
    variances, axes = torch.linalg.eigh(table.T @ table / len(table))
    return normalize(table @ (axes / variances.clamp_min(1e-6 * variances.max()).sqrt())) * math.sqrt(table.shape[1])


@torch.no_grad()
def _learn_to_infer(model: SRT, read: States, labels: Tensor) -> None:
    """The classifier that stands in when no community is named: a regression on the mean e^R of the first tokens."""
    modules, embed, firsts = model.semiotic, model.backbone.get_input_embeddings(), []
    for start, length in zip(read.starts.tolist(), read.lengths.tolist(), strict=True):
        ids = read.ids[start : start + min(length, modules.communities.limit)].long().to(embed.weight.device)
        firsts.append(modules.sel.shared(ids, embed(ids).float(), model.config.mode)[0].mean(0).cpu())
    classifier = modules.communities.classifier
    classifier.weight.zero_(), classifier.bias.zero_()
    if len(labels.unique()) > 1:
        fitted = LogisticRegression(class_weight="balanced", max_iter=300).fit(torch.stack(firsts), labels)
        rows = fitted.classes_[-len(fitted.coef_) :]  # of two classes, only the second has a row
        classifier.weight[rows] = classifier.weight.new_tensor(fitted.coef_)
        classifier.bias[rows] = classifier.bias.new_tensor(fitted.intercept_)
