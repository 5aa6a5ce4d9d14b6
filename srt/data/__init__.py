"""What an SRT learns from: annotated documents, plain corpora and simulations."""
