"""All that is particular to 2048."""
