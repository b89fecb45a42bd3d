"""A test that runs briefly in `make test`, and at length in `make test-slow`."""

import pytest


def by_tier(names, *, quick, slow):
    return pytest.mark.parametrize(
        names,
        [
            pytest.param(*_each(names, quick), id="quick"),
            pytest.param(*_each(names, slow), id="slow", marks=pytest.mark.slow),
        ],
    )


def _each(names, values):
    return values if "," in names else [values]
