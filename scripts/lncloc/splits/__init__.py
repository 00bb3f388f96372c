"""Groups of related genes, and folds that keep each group whole."""
