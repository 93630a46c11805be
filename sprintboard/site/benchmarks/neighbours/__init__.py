"""How much one demanding person slows an ordinary player on the same server."""
