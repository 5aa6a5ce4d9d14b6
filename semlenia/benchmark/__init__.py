"""Steering methods side by side, on many prompts and concepts."""
