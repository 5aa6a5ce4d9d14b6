"""Hashes of all that decides a result, by which a checkpoint or a cache is named."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch

from .files import fingerprint

_HERE = Path(__file__).parent


class Code:
    """Some folders of source, with this package. Make it when its module is imported."""

    def __init__(self, *folders: Path) -> None:
        self._folders = _HERE, *folders
        self._imported = self._read()

    def mark(self) -> str:
        """Of the files as they were imported and as they now are, since an edit may or may not have been reloaded."""
        return fingerprint([self._imported, self._read()])

    def _read(self) -> list[str]:
        paths = (path for folder in self._folders for path in sorted(folder.rglob("*.py")))
        return [hashlib.sha256(path.read_bytes()).hexdigest() for path in paths]


def tensors_mark(tensors: Mapping[str, torch.Tensor]) -> str:
    """Of every byte. It takes about a second a gigabyte."""
    digest = hashlib.sha256()
    for name, tensor in tensors.items():
        digest.update(name.encode())
        if not tensor.is_meta:
            digest.update(tensor.detach().cpu().contiguous().flatten().view(torch.uint8).numpy().data)
    return digest.hexdigest()


def weights_mark(model: Any, tokenizer: Any = None) -> str:
    """Of a Hugging Face model's weights and configuration, and of any tokenizer."""
    words = None if tokenizer is None else [tokenizer.get_vocab(), tokenizer.chat_template]
    return fingerprint([tensors_mark(model.state_dict()), model.config.to_json_string(), words])
