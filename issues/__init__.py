"""The grooming game in tables, in the admin and on its board."""
