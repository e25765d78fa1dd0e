"""semchange: which words changed meaning, when and how, and when a passage was written."""
