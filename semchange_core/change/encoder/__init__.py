"""Uses as a pretrained transformer reads them."""
