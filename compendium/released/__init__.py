"""Functions of release 0.1.0 that took a study and did a notebook's work. They now read the stored runs.

Nothing in the project calls them: `srt.common.moved` forwards their old names here.
"""
