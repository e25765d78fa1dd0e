"""Two groups of texts in place of two times, with date held constant."""
