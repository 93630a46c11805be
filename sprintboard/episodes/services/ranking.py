"""Whether an exam is ranked. Single episodes and runs are both decided here."""

from sprintboard.episodes.models import Episode


def why_unranked(
    *, mode: str, secret_seed: bool, split: str, standard_options: bool, signed_in: bool = True
) -> str:
    """Empty if an episode played this way is ranked. `standard_options` is the game's `rankable`."""
    if mode != "exam":
        return f"Only exams are ranked, and this is {mode} mode."
    if not standard_options:
        return "Only the standard game is ranked, and this has other options."
    if not secret_seed or split != "test":
        return "Only secret test seeds, which the server chooses, are ranked."
    if not signed_in:
        return "Only exams that are started while signed in are ranked."
    return ""


def why_episode_unranked(episode: Episode) -> str:
    """Empty if it is ranked, which was settled when it started."""
    if episode.ranked:
        return ""
    if episode.player:
        return "Its run is not ranked."
    return why_unranked(
        mode=episode.mode,
        secret_seed=episode.secret_seed,
        split=episode.split,
        standard_options=not episode.options,
        # A guest's episode gains an owner when they sign in. If nothing else is amiss, that is what it was.
        signed_in=False,
    )
