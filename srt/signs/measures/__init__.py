"""Everything that is measured in a corpus. The files beside this folder only show it."""
