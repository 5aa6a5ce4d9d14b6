"""A GPU runs behind the host, and each value that the host reads makes it wait. So a step reads once, at its end."""

from typing import Any

import torch


def sent(values: Any, device: torch.device) -> torch.Tensor:
    """An array or a tensor on that device. A plain copy to a GPU would wait for its queue too."""
    return torch.as_tensor(values).to(device, non_blocking=device.type == "cuda")


def is_remote(values: Any) -> bool:
    """Whether reading it would mean a wait."""
    return isinstance(values, torch.Tensor) and not values.is_cpu
