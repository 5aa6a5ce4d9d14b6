"""Running the method on a Hugging Face model, and the results that come of it."""
