"""Measures of change, and the evidence behind them."""
