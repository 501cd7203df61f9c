"""Reading and writing people's files: texts, translations and pictures."""
