"""Each benchmark writes its tables to data/recorded/. Run nothing else meanwhile."""

import argparse
import sys
from pkgutil import resolve_name

import torch

from ..study import Study

_BENCHMARKS = {
    "calls": "calls:calls",
    "baselines": "baselines:baselines",
} | {f"gpu-{name}": f"gpu:{name}" for name in ("light", "heavy", "training", "pair")}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m compendium.benchmarks", description=__doc__)
    parser.add_argument("what", choices=_BENCHMARKS)
    parser.add_argument("--profile", help="by default the one in params.yaml, or `paper` for the GPU's")
    asked = parser.parse_args()
    on_gpu = asked.what.startswith("gpu")
    if on_gpu and not torch.cuda.is_available():
        sys.exit("error: PyTorch sees no GPU.")
    try:
        resolve_name(f"{__package__}.{_BENCHMARKS[asked.what]}")(Study(asked.profile or ("paper" if on_gpu else None)))
    except (ValueError, OSError, MemoryError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
