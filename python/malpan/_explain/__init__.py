"""Learns why a program fails.

The `plan` runs passes, one in each of the other modules. A pass is given the `context` and what is known so
far, and yields `events`, which only ever add to that.
"""
