"""Training (sections 5.2 to 5.4): examples from documents, the losses, and one loop for every use."""

from .communities import Lesson, community_gains, learn_communities, own_samples, temper
from .examples import anchors, encode
from .loop import train
from .prototypes import cluster_interpretants
from .settings import Training
from .signs import learn_signs, sign_rows
from .states import read_states
from .tasks import task_examples

__all__ = [
    "Lesson",
    "Training",
    "anchors",
    "cluster_interpretants",
    "community_gains",
    "encode",
    "learn_communities",
    "learn_signs",
    "own_samples",
    "read_states",
    "sign_rows",
    "task_examples",
    "temper",
    "train",
]
