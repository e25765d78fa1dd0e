"""The senses of a word, and their shares."""
