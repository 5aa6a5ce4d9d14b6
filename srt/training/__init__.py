"""Training (sections 5.2 to 5.4): examples from documents, the losses, and one loop for every use."""

from .anchoring import anchors, own_samples
from .disputes import teach_r_hat
from .examples import encode
from .loop import train
from .prototypes import cluster_interpretants
from .scoring import verify
from .settings import Training
from .tasks import task_examples

__all__ = [
    "Training",
    "anchors",
    "cluster_interpretants",
    "encode",
    "own_samples",
    "task_examples",
    "teach_r_hat",
    "train",
    "verify",
]
