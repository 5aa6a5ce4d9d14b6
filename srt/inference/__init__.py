"""Using a trained SRT: `analyze`, `score`, `monitor` and the four tasks."""
