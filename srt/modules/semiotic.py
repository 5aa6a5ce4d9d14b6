"""All the weights that an SRT adds to its backbone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from torch import Tensor, nn

from .ben import BEN
from .chain import ChainHead
from .community import Communities
from .mah import MAH
from .rrm import RRM
from .sel import SEL

if TYPE_CHECKING:
    from ..model.config import Shape, SRTConfig


class Semiotic(nn.Module):
    """`sights` is the size of the table of vision-language embeddings, if there is one."""

    def __init__(self, config: SRTConfig, shape: Shape, sights: tuple[int, int] | None, scratch: bool) -> None:
        super().__init__()
        self.shape, self.sights = shape, sights
        self.communities = Communities(config, shape)
        self.sel = SEL(shape, sights, scratch)
        self.mah = nn.ModuleList(MAH(shape, config.heads) for _ in shape.taps)
        self.rrm = RRM(shape)
        self.ben = BEN(shape)
        self.chain = ChainHead(shape, len(config.prototypes)) if config.prototypes else None
        self.among: Tensor | slice = slice(None)  # the tokens that get logits; training narrows them

    @property
    def trained(self) -> bool:
        """False while every path into the backbone is still shut, as it is when freshly made."""
        paths = [self.rrm.opening, *self._paths(), *([] if self.sel.scratch else [self.sel.out.weight])]
        return any(bool(weight.any()) for weight in paths)

    def _paths(self) -> list[Tensor]:
        return [self.ben.tokens.weight, self.communities.odds]
