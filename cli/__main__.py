from tabletrace.cli.main import main

main()
