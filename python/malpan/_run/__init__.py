"""Runs a `program`: its `languages` entry says how to `build` it, and each run is a `process`."""
