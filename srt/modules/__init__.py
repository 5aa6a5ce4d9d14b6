"""The architecture of section 4, a file for each module. None of them knows of a backbone."""
