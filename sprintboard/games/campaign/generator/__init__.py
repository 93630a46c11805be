"""Makes a campaign from a seed."""
