"""The paper's equations: kernel and field (Eq. 1, 4), potential (2), growth (3) and update rule (5)."""
