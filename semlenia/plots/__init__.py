"""Figures. Each function returns a matplotlib Figure, and leaves global settings alone."""
