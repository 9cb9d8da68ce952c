"""How dice yut looks."""
