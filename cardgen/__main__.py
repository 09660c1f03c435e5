"""Where the `cardgen` program starts."""

import _signal as signal  # type: ignore[import-not-found]  # `signal` would first import `enum`


def main() -> None:
    # While modules load there is nothing to tidy up, so Ctrl-C may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    from cardgen.cli import app

    app.main()


if __name__ == "__main__":
    main()
