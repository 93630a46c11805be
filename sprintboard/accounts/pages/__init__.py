"""The pages for signing in, and for accounts, tokens, workspaces and invitations."""
