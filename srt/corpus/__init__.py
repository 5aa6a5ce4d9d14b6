"""Reading and cleaning a user's tables of texts."""
