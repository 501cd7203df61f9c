"""Setting IAs against each other: matches, tournaments and challenges."""
