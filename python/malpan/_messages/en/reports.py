"""Reports, clues and warnings."""

SENTENCES = {
    # Reports
    "passed": "Passed: no difference in {runs:#case} (seed {seed}).",
    "inconclusive": "Inconclusive: time ran out after {runs:#case}, before all that matter most had been "
    "tried.",
    "rejected": "The answers are right in {runs:#case}, but the judge would reject the program: {verdict:@}.",
    "as-wrong-answer": "a wrong answer",
    "as-runtime-error": "a runtime error",
    "as-time-limit": "over the time limit",
    "as-compile-error": "a compile error",
    "compile-error": "The program does not compile.",
    "wrong-answer": "Wrong answer on case {runs} (seed {seed}).",
    "runtime-error": "The program crashed on case {runs} (seed {seed}).",
    "time-limit": "The program ran past the time limit on case {runs} (seed {seed}).",
    "output-limit": "The program printed past the output limit on case {runs} (seed {seed}).",
    "simplest-input": "The failing input:",
    "expected": "expected",
    "got": "got",
    "no-output": "(no output)",
    "found": "case {number} fails (expected {expected}, got {got}). Explaining it.\n{input}",
    "sentences": "{parts: }",
    "like-mistake": "It behaves like the known mistake {name}.",
    "like-changed": "Its answers are those of a game with one rule changed.",
    "rare": "This is rare: it shows on fewer than one random input in {cases:,}.",
    "line": "line {first}",
    "lines": "lines {first} to {last}",
    "look-at": "Look at {lines}.",
    "look-in": "Look at {lines}, in `{function}`.",
    "may-be-more": "This may not account for every wrong answer. Mend it, and check again.",
    "repaired": "With this edit, the program passed {count:#case}:",
    "repaired-several": "With these edits, the program passed {count:#case}:",
    "edit-helps": "A small edit here removed {share}% of what the program does wrong in short games, but "
    "was not shown to mend it.",
    "edit-helps-further": "A further edit here removed {share}% of what was still wrong.",
    "lets-through": "This is the test for a taken square: forcing it changed which moves are blocked, and "
    "nothing else. It lets some blocked moves through.",
    "refuses-wrongly": "This is the test for a taken square: forcing it brought back the legal moves that "
    "the program leaves out.",
    "lets-merge": "This is where the merges are decided: with this test switched off, the wrong boards "
    "were not made.",
    "endless-loop": "This loop does not end: it was stopped after {rounds:,} rounds, in which nothing "
    "outside it ran.",
    "endless-loop-on": "On the input `{input}` this loop does not end: it was stopped after {rounds:,} "
    "rounds, in which nothing outside it ran.",
    "work-goes-here": "About {share}% of the work is done here.",
    "called": "`{function}` is called {count:,} times on this input.",
    "called-so-far": "`{function}` had been called {count:,} times when the run was cut off.",
    "search-less": "Make this part cheaper, or reach it less often: plays that begin alike can share their "
    "first moves.",
    "floods": "This print runs again and again during the search. Take it out: the judge wants the answer "
    "alone.",
    "state-left": "By itself the function gets this input right. It fails only after earlier calls, which "
    "leave something behind, such as a cache or a default argument. Start each call afresh.",
    "state-left-in": "By itself the function gets this input right. It fails only after earlier calls, "
    "which have changed {names:, }. Start each call afresh.",
    "warning": "Warning: {text}",
    "to-change": "To change: {text}",
    "or-not-strict": "To judge the answers alone, check with --no-strict.",
    "habit-at": "Line {line}: {habit}",
    "best-play": "The best play:",
    "no-better-play": "No play improves on the start:",
    "interrupted": "Interrupted before the failure was explained.\n\n{report}",
    # Clues
    "only-clues": "No cause was found, but the answers give some clues.",
    "no-number": "What it gives is not a whole number. Look at how the answer is printed or returned.",
    "always": "Every answer was {answer}. Look at how the input is read, and where the answer is noted.",
    "only-too-low": "Every wrong answer was too low ({count} seen). "
    "That points at a play that is never tried, or at a result that is not noted.",
    "only-too-high": "Every wrong answer was too high ({count} seen). "
    "That points at an illegal move or a miscount: leaving out plays cannot do it.",
    "too-high-and-low": "Some answers were too high, and some too low. "
    "That points at a wrong move: leaving out plays cannot make an answer too high.",
    "twin-differs": "On the same board turned or mirrored it gives {answer}, though the right answer is the "
    "same. That points at the code for one direction or one edge, or at the order of the directions.",
    "wrong-only-when": "It was only ever wrong when {trait}. It was right on {others:#other case}.",
    "seldom-wrong": "It fails seldom: on {count} of {cases} cases that were chosen to be hard.",
    "has-side": "the board has {side} rows or more",
    "needs-moves": "the answer needs {count:#move} or more",
    "needs-no-move": "the largest tile is there from the start",
    "reaches-tile": "the answer is {tile} or more",
    "lands-on": "the best play ends a move on {square:@}",
    "leaves-from": "the best play moves a piece on from {square:@}",
    "uses-pieces": "the best play uses {count} pieces or more",
    "holds-die": "the dice hold a {die}",
    # Warnings
    "reads-file": "The program reads {name}. The judge only gives it standard input.",
    "misses-file": "The program looks for a file. The judge only gives it standard input.",
    "writes-file": "The program writes {name}. The judge only reads its standard output.",
    "prints-more": "The program prints more than the answer. The judge would reject it.",
    "one-answer": "The program gave one answer to every input. Does it read the input that it is given?",
    "ran-out": "The --timeout of {seconds:g} s ended the check after {tried} of {runs} cases.",
    "prints-after": "The program prints more after its answer, such as a time. The judge would reject it.",
    "reads-count": "The program reads a number of cases first, as in Samsung's format. "
    "The judge gives one case and no count: take that loop out.",
    "foreign-module": "The program needs the module {name}. The judge has only the standard library.",
    "foreign-package": "The program needs the package {name}. The judge has only the standard library.",
    "not-main": "The class to run is {name}. The judge needs it to be Main, in no package.",
    "several-files": "The program also needs {name}. The judge takes one file: copy that code into this one.",
    "other-standard": "The source does not build as {default}, so it was checked as {used}. "
    "Submit it as that.",
    "too-slow": "The slowest run took {seconds:.2f} s of CPU time. The judge allows this language {limit} s.",
    "near-time-limit": "The slowest run took {seconds:.2f} s of CPU time here, which is near the judge's "
    "{limit} s for this language.",
    "too-much-memory": "A run used {memory:,} MB of memory. The judge allows {limit} MB.",
    "outside-limits": "This input is outside the judge's limits, so a program that fails on it may be right.",
    "secure-function": "{name} belongs to Visual Studio, and the judge does not have it. Use {plain}.",
    "precompiled-header": "{name} belongs to a Visual Studio project, and the judge does not have it. "
    "Delete that line.",
    "windows-header": "{name} exists only on Windows, and the judge does not have it. Delete that line.",
    "microsoft-name": "{name} belongs to Visual Studio, and the judge does not have it. Use standard C++.",
    "void-main": "Visual Studio accepts `void main`, but the judge does not. Write `int main`.",
    "reads-too-much": "The program reads past the end of the input. "
    "Does the file hold a second solution, or does it expect more cases than one?",
    # Running
    "searching": "Searching",
    "checking": "Checking",
    "explaining": "Explaining",
    "stopped-time-limit": "stopped after {seconds:g} s, the --time-limit",
    "stopped-output-limit": "stopped after {output} MiB of output",
    "stopped-memory-limit": "stopped for using over {memory:,} MiB of memory",
    "stopped-cancelled": "stopped",
    "killed": "killed by signal {number}: {name}",
    "exit-status": "exit status {status}",
    "strict": "the answers are right, but the judge would reject the program; --no-strict only warns",
    "ended-runtime-error": "a crash",
    "ended-time-limit": "no answer in time",
    "ended-output-limit": "endless output",
    "wavers": "The same input gave {first} on one run and {second} on the next. "
    "That points at a variable that is never set, an index out of range, or something random.",
    "sanitizer": "Built with the sanitizers, the program reports: {said}.",
    "uninitialised": "The compiler warns of a variable that has no value yet: {said}.",
    "kind-changed-rule": "a changed rule",
    "kind-known-mistake": "a known mistake",
    "kind-wrong-move": "a wrong move",
    "kind-not-restored": "a position that is not restored",
    "kind-missed-play": "a move that is never tried",
    "kind-missed-answer": "an answer that is reached but not printed",
    "kind-clue": "a variable that has no value",
    "kind-undefined-behaviour": "undefined behaviour",
    "kind-faulty-line": "a faulty line",
    "kind-repair": "a fault that a small edit mends",
    "kind-endless-loop": "a loop that does not end",
    "kind-too-slow": "too much work",
    "kind-state-left": "state left from an earlier call",
}
