"""Figures in one style, and self-contained pages."""
