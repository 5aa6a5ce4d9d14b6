"""Running a Hugging Face model exactly and fast. An edit here can change what a model computes."""
