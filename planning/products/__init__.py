"""The product game in tables, in the admin and in its workspace."""
