from collections import Counter

import pytest


@pytest.fixture(scope="module")
def tally(request, scale):
    """Counts what a module has judged. A thorough run prints the counts."""
    counts = Counter()
    yield counts
    if scale > 1:
        capture = request.config.pluginmanager.get_plugin("capturemanager")
        with capture.global_and_fixture_disabled():
            print("\nJudged", ", ".join(f"{n:,} {what}" for what, n in counts.items()))
