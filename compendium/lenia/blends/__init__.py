"""Notebook 07a: the dose rule beside its rivals, by scores that count none of the concept's own words."""
