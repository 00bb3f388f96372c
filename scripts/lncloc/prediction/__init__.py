"""Saved models, and scoring a FASTA with them."""
