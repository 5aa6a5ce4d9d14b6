"""A corpus's contested words, their senses, its index of polarization, and the page that shows them."""
