"""Whole-or-nothing files, stored results and background jobs."""
