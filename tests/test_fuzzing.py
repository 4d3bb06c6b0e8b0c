"""A short, seeded round of fuzz.py."""

from itertools import islice

import pytest
from fuzz import READERS, tries


@pytest.mark.parametrize("kind", READERS)
def test_damaged_files_open_or_are_refused(kind, tmp_path):
    assert set(islice(tries(kind, tmp_path, seed=1), 300)) == {True, False}
