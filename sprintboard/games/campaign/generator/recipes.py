"""How much of everything each task has."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Recipe:
    sprints: int
    tail_days: int
    developers: int
    skills: int
    stakeholders: int
    modules: int
    indebted_modules: int
    features: int
    later_features: int
    """They arrive after the first day."""
    story_counts: tuple[int, ...]
    estimates: tuple[float, ...]
    deadlines: int
    suppliers: int
    warnings: int
    small_incidents: int
    absences: int
    has_leaver: bool = False


RECIPES = {
    "one_sprint": Recipe(
        sprints=1,
        tail_days=10,
        developers=3,
        skills=3,
        stakeholders=3,
        modules=3,
        indebted_modules=1,
        features=8,
        later_features=1,
        story_counts=(2, 2, 2, 3),
        estimates=(1, 2, 2, 3, 3, 5),
        deadlines=1,
        suppliers=0,
        warnings=1,
        small_incidents=1,
        absences=1,
    ),
    "release": Recipe(
        sprints=3,
        tail_days=20,
        developers=4,
        skills=4,
        stakeholders=4,
        modules=4,
        indebted_modules=2,
        features=17,
        later_features=4,
        story_counts=(2, 2, 3, 3, 4),
        estimates=(2, 3, 3, 5, 5, 8),
        deadlines=4,
        suppliers=1,
        warnings=3,
        small_incidents=9,
        absences=3,
    ),
    "quarter": Recipe(
        sprints=6,
        tail_days=20,
        developers=5,
        skills=4,
        stakeholders=4,
        modules=6,
        indebted_modules=3,
        features=28,
        later_features=8,
        story_counts=(2, 3, 3, 4, 4, 5),
        estimates=(2, 3, 5, 5, 8, 8),
        deadlines=7,
        suppliers=3,
        warnings=7,
        small_incidents=24,
        absences=6,
        has_leaver=True,
    ),
}
