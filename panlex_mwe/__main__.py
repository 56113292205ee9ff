"""Where the `panlex-mwe` command starts."""

import gc


def main() -> None:
    # Searching the imports for garbage, as they load and again at exit, is an eighth of a look-up.
    gc.set_threshold(200_000)
    from panlex_mwe.cli.main import main as run

    try:
        run()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
