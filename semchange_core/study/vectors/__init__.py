"""A study's word vectors, and what the papers' methods make of them."""
