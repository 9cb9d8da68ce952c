"""Holds the bounds of one check from a process of its own, so that they stand when malpan is stopped or gone.

The `client` is malpan's side. It starts the `server`, which measures each run's `family` of processes.
"""
