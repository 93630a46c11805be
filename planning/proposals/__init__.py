"""An agent on a real board: it reads and proposes, and a member decides.

trial         what some commands would do to a board, without doing it
reviews       makes, accepts, declines and withdraws proposals
shapes        a proposal as programs see it
mcp/          the agent's tools. None of them changes a board.
api, pages    REST and the browser, for the reviewer
"""
