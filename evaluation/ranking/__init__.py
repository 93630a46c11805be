"""What the leaderboard reads, kept current at each write: running totals, and each agent's listed run."""
