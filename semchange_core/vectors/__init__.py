"""Word vectors for each period: training, import and export."""
