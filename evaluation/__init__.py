"""Agents, their runs, the queue that plays them, and the leaderboard."""
