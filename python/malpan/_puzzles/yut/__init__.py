"""The parts of a dice yut program.

`steering` makes its search follow one play, so that its answer is the score of that play. `scenarios` are the
plays that test one move each, and `interference` lets a few plays run together, to test restoring. Where that
cannot be done, `cuts` leaves the program one piece for the scenarios, and then `two_pieces`. `naming` says
which rule the failures break. `predicates` finds the test for a taken square, and `places` where each fault
stands. `squares` and `tables` make the edits that only this puzzle needs.
"""
