#!/usr/bin/env python
from sprintboard.site.cli import main

if __name__ == "__main__":
    main()
