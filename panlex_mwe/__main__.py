from panlex_mwe.cli.main import main

main()
