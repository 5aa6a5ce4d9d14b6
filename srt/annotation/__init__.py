"""The annotation pipeline (section 5.1.2): find signs, propose readings, have people review them, measure agreement."""

from .agreement import agreement, krippendorff_alpha
from .proposals import local, propose, server
from .review import export_review, import_review

__all__ = ["agreement", "export_review", "import_review", "krippendorff_alpha", "local", "propose", "server"]
