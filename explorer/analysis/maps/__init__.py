"""What a tree predicts across one or two features."""
