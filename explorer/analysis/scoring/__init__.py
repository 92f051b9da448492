"""How well a tree predicts, and how large it should be."""
