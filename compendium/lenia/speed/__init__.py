"""Notebook 09: what a sweep costs, beside other ways to do its work."""
