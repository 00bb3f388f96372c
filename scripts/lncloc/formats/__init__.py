"""File formats, read once at the edge."""
