"""Where the program starts. Each worker process imports this again, so it loads nothing until it is run."""


def main() -> int:
    from bot import cli

    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
