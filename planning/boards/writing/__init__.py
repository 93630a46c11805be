"""How a board is written without holding up the rest of the server.

PostgreSQL locks only the board's own rows, so there a change is one transaction, however long.
SQLite has one write lock for everything, so there:

    mutex     a file lock makes changes to one board take turns, and they compute under that alone
    pieces    a large change is written in many short transactions
    journal   which can all be taken back, if the change fails or its process is killed
    reading   and nobody is shown the board until the last of them
    changing  puts these together: `lock_board`, `change_board` and `new_board`
    deleting  hides a board at once, and clears up after deletions and killed processes
"""
