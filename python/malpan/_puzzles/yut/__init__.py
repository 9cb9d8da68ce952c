"""All that is particular to dice yut."""
