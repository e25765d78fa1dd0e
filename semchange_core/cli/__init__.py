"""The semchange command."""
