"""How 2048 looks."""
