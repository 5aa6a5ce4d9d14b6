"""Notebook 07: steering methods side by side, on many prompts and concepts."""
