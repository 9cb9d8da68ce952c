"""Tries a program on cases. The `runner` spreads runs over the cores, `trials` keeps what came of them
and `shrink` makes a failing case simpler."""
