"""Training of the sense model, whose card is in semchange_core/change/encoder/weights."""
