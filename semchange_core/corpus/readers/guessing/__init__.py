"""What a source leaves unsaid: which column holds what, and what the names of files mean."""
