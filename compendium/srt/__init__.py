"""The experiments of the SRT. Each module holds the data, the tables, the plot or the claims of one notebook."""
