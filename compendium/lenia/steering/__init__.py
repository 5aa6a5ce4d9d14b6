"""Steering methods side by side on many prompts and concepts, and scores that count none of the concept's words."""
