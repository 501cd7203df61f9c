"""Reading how species arose: the tree of life, the chronicle, and a tree to rebuild."""
