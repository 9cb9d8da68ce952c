"""The public functions that solve and play, and the games that they return."""
