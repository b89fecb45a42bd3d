"""Long runs against the real process. The tests run short ones, and docs/performance.md has the figures."""
