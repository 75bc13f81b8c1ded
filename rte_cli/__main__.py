from rte_cli.cli.main import main

main()
