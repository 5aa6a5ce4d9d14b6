"""What the SRT's run notebooks call. Their stages depend on these files, and on none of those that read results."""
