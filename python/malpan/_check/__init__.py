"""Checks a program. A `session` takes `cases`, makes `trials` of them, and has a failure explained."""
