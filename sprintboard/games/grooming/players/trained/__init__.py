"""The strongest player that we could build from `train` alone, short of a language model."""
