"""Finding IAs, and running them where they can do no harm."""
