"""The move test: it judges a copy of a program by the positions that it reaches, with its search cut short.

A puzzle's `referee` knows the legal positions, `cutting` finds out how to shorten the search, and the `bench`
sets the tests and scores any mutant on them.
"""
