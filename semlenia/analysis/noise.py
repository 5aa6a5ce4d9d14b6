"""A stand-in for the rounding of other hardware."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from ..engine.substrate import Substrate


@contextmanager
def injected_noise(substrate: Substrate, scale: float) -> Iterator[None]:
    """A simulation of rounding: each element of the state is multiplied by 1 + scale × a standard normal."""
    generator = torch.Generator().manual_seed(0)

    def perturb(_head: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> torch.Tensor:
        noise = torch.randn(inputs[0].shape, generator=generator).to(inputs[0].device)
        return (inputs[0] * (1 + scale * noise)).to(inputs[0].dtype)

    with substrate.head.register_forward_pre_hook(perturb, prepend=True):
        yield
