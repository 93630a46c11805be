"""Who is calling, and what they may do: users, guests, API tokens, and workspaces with their people."""
