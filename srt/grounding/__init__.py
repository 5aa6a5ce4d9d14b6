"""The frozen inputs of the iconic subspace: sound from spelling, and sight from a vision-language model."""
