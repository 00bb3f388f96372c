"""Data sets: every input format becomes transcripts and labels, once."""
