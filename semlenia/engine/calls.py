"""What `model.generate` tells no logits processor: when a call begins, which rows are over, and the logits."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import GenerationMixin, StoppingCriteriaList

from .head import inside_a_processor

_ONCE_A_CALL = "_get_stopping_criteria"


class Call:
    """The latest call. Outside `watch_calls`, it is one call in which no row ends."""

    def __init__(self) -> None:
        self.begun, self.ended, self.latest = False, set[bytes](), list[Any]()

    def is_new(self) -> bool:
        """True once for each call."""
        begun, self.begun = self.begun, False
        return begun

    def has_ended(self, ids: NDArray) -> NDArray[np.bool_]:
        """Whether each row was stopped at its last token, for whatever reason."""
        return np.array([row.tobytes() in self.ended for row in ids])

    def logits(self, scores: torch.Tensor) -> torch.Tensor:
        """The model's own, before any other processor made `scores` of them."""
        return self.latest.pop().logits[:, -1].detach() if self.latest else scores


class _Overheard(StoppingCriteriaList):
    calls: list[Call]  # one for each `steering` block that is open

    def __call__(self, ids: Any, *arguments: Any, **options: Any) -> Any:
        done = super().__call__(ids, *arguments, **options)
        for call in self.calls:
            call.ended = {row.tobytes() for row in ids[done].cpu().numpy()}
        return done


@contextmanager
def watch_calls(model: Any) -> Iterator[Call]:
    """Follow the model inside any wrapper, such as peft's, and leave it as it was."""
    call = Call()

    def begin(make: Callable[..., StoppingCriteriaList], *arguments: Any, **options: Any) -> StoppingCriteriaList:
        made = make(*arguments, **options)
        criteria = _Overheard(made)
        criteria.calls, call.begun = [*getattr(made, "calls", []), call], True
        return criteria

    def keep(_model: Any, _inputs: Any, output: Any) -> None:
        if not inside_a_processor() and getattr(output, "logits", None) is not None:
            call.latest[:] = [output]  # read later, since a hook after this one may still change it

    with ExitStack() as stack:
        for part in [part for part in model.modules() if isinstance(part, GenerationMixin)][:1]:
            stack.enter_context(part.register_forward_hook(keep))
            stack.enter_context(patch.object(part, _ONCE_A_CALL, partial(begin, getattr(part, _ONCE_A_CALL))))
        yield call
