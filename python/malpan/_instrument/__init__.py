"""Makes a copy of a program tell what it does, with any of its mutants switched on.

Everything that is added to the source is one of the `wraps`: the `probes` of each language, which note
boards, scores and work, and the `switches`. The `harness` builds that copy once and runs many jobs in it,
through a `link` to each driver. The `runtime` folder holds what runs beside the program, and a `trace` is
what comes back.
"""
