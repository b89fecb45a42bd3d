"""Where the program starts. Each worker process imports this again, so it loads nothing until it is run."""

import gc


def main() -> int:
    # What is loaded lives for good, and the collector's walks through it would be a third of the start.
    gc.disable()
    from bot import cli

    gc.freeze()
    gc.enable()
    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
