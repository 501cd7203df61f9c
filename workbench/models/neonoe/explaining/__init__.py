"""Looking into an IA: its memory, its drawings, and a turn line by line."""
