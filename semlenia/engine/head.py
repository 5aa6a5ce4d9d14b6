"""The output head: its rows are the token vectors, and its input is the state c_t."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from accelerate.utils import align_module_device
from transformers import LogitsProcessorList


def head_device(head: Any) -> torch.device:
    """Where it computes, which is where kernels are. A device map may keep its weight elsewhere."""
    placed = getattr(getattr(head, "_hf_hook", None), "execution_device", None)
    return head.weight.device if placed is None else torch.device(placed)


def head_rows(head: Any) -> torch.Tensor:
    """The weight as real numbers [vocabulary, width]. It may be the model's own tensor: do not write to it."""
    with align_module_device(head):  # brings back a head that a device map has offloaded
        weight = head.weight
        state = getattr(weight, "quant_state", None)
        real = weight.is_floating_point() and weight.element_size() > 1 and not hasattr(weight, "quant_state")
        adapted = hasattr(head, "base_layer")  # by peft, which leaves the adapter out of `weight`
        if real and not adapted:
            return weight.detach()
        if state is not None and not adapted and not getattr(state, "packing_format_for_cpu", False):
            from bitsandbytes.functional import dequantize_4bit

            return dequantize_4bit(weight.data, state)
        # Packed bytes come in many other layouts, and adapters in many kinds. The head itself knows which it has.
        training = head.training
        try:
            with torch.no_grad():
                basis = torch.eye(head.in_features + 1, head.in_features, device=weight.device)
                images = head.eval().forward(basis.to(weight.dtype) if real else basis)
        except (RuntimeError, AttributeError, AssertionError):
            raise ValueError(
                f"The output head is quantized ({weight.dtype}) in a form that cannot be read back. "
                "Load the model with its head left unquantized."
            ) from None
        finally:
            head.train(training)
        return (images[:-1] - images[-1]).T  # the last row of the basis is zero, and gives the bias


@contextmanager
def watch_states(head: torch.nn.Module, every: bool = True) -> Iterator[list[torch.Tensor]]:
    """Yield a list that holds the head's latest input [batch, positions, width], once there is one.

    A pass that a logits processor makes for itself, as guidance does on its negative prompt, is not the text's.
    Unless `every` position needs logits, the head works on the last alone.
    """
    latest: list[torch.Tensor] = []

    def keep(_module: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> torch.Tensor | None:
        if not inside_a_processor():
            latest[:] = [inputs[0].detach()]
        return None if every else inputs[0][:, -1:]

    with head.register_forward_pre_hook(keep):
        yield latest


def inside_a_processor() -> bool:
    frame = inspect.currentframe()
    while frame and frame.f_code is not LogitsProcessorList.__call__.__code__:
        frame = frame.f_back
    return frame is not None
