"""A verdict on each testable claim, computed from the result tables by a criterion that is stated with it."""
