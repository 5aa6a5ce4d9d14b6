"""What an SRT learns from: annotated documents, labels that are measured in a corpus, and simulations."""
