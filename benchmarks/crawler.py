"""A long run of the crawler: python -m benchmarks.crawler [100000] [seed]"""

import asyncio
import shutil
import sys
import tempfile
from pathlib import Path

from harness.crawler import crawl

if __name__ == "__main__":
    interactions, seed = (*map(int, sys.argv[1:]), 1)[:2] if sys.argv[1:] else (100_000, 1)
    folder = Path(tempfile.mkdtemp())
    print(f"If there is a fault, its database is left in {folder}.")
    successes = asyncio.run(crawl(folder, interactions, seed))
    shutil.rmtree(folder)
    print(", ".join(f"{handler} {count}" for handler, count in successes.most_common()))
    missed = [handler for handler, count in successes.items() if not count]
    print(
        f"{interactions:,} interactions, no fault. "
        f"{len(successes) - len(missed)} of {len(successes)} handlers succeeded."
    )
    sys.exit(f"Never succeeded: {', '.join(missed)}" if missed else 0)
