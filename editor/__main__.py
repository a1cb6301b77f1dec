from editor.cli.main import main

main()
