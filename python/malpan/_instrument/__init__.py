"""Makes a copy of a program tell what it does, with its search cut or steered, and any mutants switched on.

Everything that is added to the `subject`'s source is one of the `wraps`: the `instrumentation` of each
language, which notes boards and work and lets loops be steered, and the mutant `schemata`. The `harness` runs
many jobs in one such copy, through a `channel` to each driver. The `runtime` folder holds what runs beside
the program, and a `trace` is what comes back. The rest of the checker sees only the `evaluator`.
"""
