"""Methods: whatever fits on transcripts and labels, and predicts every target."""
