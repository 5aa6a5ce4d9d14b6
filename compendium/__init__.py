"""What only this repository's experiments need: a little plumbing here, and a module for each in `lenia` and `srt`."""
