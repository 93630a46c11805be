"""SFT and GRPO against the live games."""
