"""Training of the sense model. See README.md in this folder."""
