"""Held-out predictions, and the metrics that are computed from them."""
