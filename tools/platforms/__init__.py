"""Builds malpan for another platform on Debian, and runs the tests there: `python dev.py test --on NAME`."""
