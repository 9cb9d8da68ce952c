import os
import signal

import pytest
from hypothesis import settings

from malpan._explain import plan

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

os.environ["MALPAN_LOCALE"] = "en"

if "MALPAN_UNDER_WINE" in os.environ:
    # Wine's gap: it is slow to start a process, and a search for edits in C++ starts thousands.
    plan.MOST_SECONDS *= 5

# A shell starts its background jobs with SIGINT ignored, and they would pass that on to their children.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip in CI. {report.longrepr[-1]}"
    return report
