"""Many texts at once: a score for each, or an alert for each turn of a thread."""

from collections.abc import Mapping, Sequence

import pandas as pd

from ..model import SRT
from ..model.alerts import calibrate, require_r_hat, variance_ratios
from ..model.commentary import rises
from ..model.likelihood import Trace, read_texts
from ..model.modes import Mode
from ..model.thresholds import FALSE_ALARMS, raised, thresholds

_WORDS = 4


def score(
    model: SRT,
    texts: Sequence[str],
    communities: Sequence[str] | None = None,
    mode: Mode | str | None = None,
    *,
    progress: bool = True,
) -> pd.DataFrame:
    """Read each text as each community. This weighs its vocabulary, and is blind to its stance.

    Args:
        model: an SRT.
        texts: a list, a dict or a column of a frame. Keys are kept. A missing or empty text gets a blank row.
        communities: two or more of the model's. By default, all.
        mode: as in `SRT.forward`.
        progress: whether to show a bar.

    Returns:
        A row a text, with means over its tokens: `loss_<community>` in nats, `divergence` and `r_hat`. `lean` is how
        much lower the last community's loss is than the others', and `likeliest` names the one with the lowest.
    """
    names = model.config.communities if communities is None else communities
    each = read_texts(model, texts, names, mode, progress)[1]
    table = _frame(texts, [pd.DataFrame(own.losses).mean() for own in each], [f"loss_{name}" for name in names])
    table["lean"] = table.iloc[:, :-1].mean(axis=1) - table.iloc[:, -1]
    table["likeliest"] = [names[own.losses.sum(0).argmin()] if len(own.losses) else None for own in each]
    return table.assign(r_hat=_means(each, "r_hat"), divergence=_means(each, "divergence"))


def monitor(
    model: SRT, turns: Sequence[str], false_alarms: float = FALSE_ALARMS, *, progress: bool = True
) -> pd.DataFrame:
    """Watch a thread for the turns that take a side in a live dispute.

    Args:
        model: an SRT whose r̂ has passed its check. One that has no thresholds yet is given them by `calibrate`.
        turns: the thread's texts, in order.
        false_alarms: the share of calm turns that may raise an alert.
        progress: whether to show a bar.

    Returns:
        A row a turn: its mean `divergence` and `r_hat`, its highest variance ratio `csd`, whether it raises an
        `alert`, which `alerts` those are, and the `words` over which r̂ rose most.
    """
    if not 0 < false_alarms < 1:
        raise ValueError(f"false_alarms must be between 0 and 1, not {false_alarms}.")
    require_r_hat(model)
    read, each = read_texts(model, turns, progress=progress)
    if not model.config.calm:
        calibrate(model, progress=progress)
    rows = []
    for text, trace, ratios in zip(read, each, variance_ratios(model, [own.r_hat for own in each]), strict=True):
        limits = thresholds(model.config.calm, model.config.mode, len(ratios), false_alarms)
        alerts = [name for name, flags in raised(trace.r_hat, ratios, limits).items() if flags.any()]
        words = [word for word in rises(text, trace.r_hat) if " " not in word][:_WORDS] if alerts else []
        rows.append((pd.Series(ratios).max(), bool(alerts), alerts, words))
    table = _frame(turns, rows, ["csd", "alert", "alerts", "words"])
    table.insert(0, "r_hat", _means(each, "r_hat"))
    table.insert(0, "divergence", _means(each, "divergence"))
    return table


def _frame(texts: Sequence[str], rows: list, columns: list[str]) -> pd.DataFrame:
    index = texts.index if isinstance(texts, pd.Series) else list(texts) if isinstance(texts, Mapping) else None
    return pd.DataFrame(list(map(list, rows)), index, columns)


def _means(each: list[Trace], name: str) -> list[float]:
    return [pd.Series(getattr(own, name), dtype=float).mean() for own in each]
