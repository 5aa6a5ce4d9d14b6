"""Our own rule, which holds a share of the text on the concept, and its chooser. Neither is in the paper."""
