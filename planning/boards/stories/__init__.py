"""Stories that are made and edited on the board, and what an import does with those edits."""
