"""Analyses: each turns a comparison into one table, one figure and a finding."""
