"""The experiments of Semantic Lenia. Each module holds the tables, the plot and the claims of one notebook."""
