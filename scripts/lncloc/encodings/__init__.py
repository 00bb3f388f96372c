"""Encodings: fixed-length vectors that depend on one transcript alone."""
