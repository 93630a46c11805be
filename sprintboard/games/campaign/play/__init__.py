"""What a player types and sees."""
