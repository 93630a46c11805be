"""Makes a pack, the inbox task's exam, from a tracker's items."""

from sprintboard.backlogs.packing.building import NewPack, build_pack
from sprintboard.backlogs.packing.pairs import read_pairs

__all__ = ["NewPack", "build_pack", "read_pairs"]
