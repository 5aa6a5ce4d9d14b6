"""The evaluation of section 6: its five axes, its ablations and its statistics. It needs the `evaluation` extra."""
