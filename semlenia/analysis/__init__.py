"""Measurements on stored runs and sweeps."""
