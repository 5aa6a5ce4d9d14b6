"""Prose whose numbers come from the results."""

from IPython.display import Markdown, display


def say(text: str) -> None:
    """Show Markdown. Generated text does not belong here: `print` it, so that it stays text."""
    display(Markdown(text))
