from sprintboard.site.cli import main

main()
