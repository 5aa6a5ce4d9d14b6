"""A figure that a notebook can show without pyplot."""

from io import BytesIO

from matplotlib.figure import Figure


class Plot(Figure):
    def _repr_png_(self) -> bytes:
        self.savefig(image := BytesIO(), format="png", dpi=100)
        return image.getvalue()
