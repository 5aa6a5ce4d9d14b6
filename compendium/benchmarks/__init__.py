"""Timings, and searches for constants. No figure of either paper needs them, so they are no stages."""
