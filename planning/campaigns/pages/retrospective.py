"""The context of the result page."""

from typing import Any, NamedTuple

from planning.campaigns.pages.charts import line_chart, short_money
from sprintboard.episodes.plugins import Axis
from sprintboard.games.campaign.grading.grader import DELIVERY, FORECASTS
from sprintboard.games.campaign.grading.retrospective import CampaignDebrief, FeatureReview
from sprintboard.games.core.types import Grade

AXES = (
    ("delivery", DELIVERY, "How far you got from what the autopilot earns to what hindsight earns."),
    ("forecasts", FORECASTS, "How well you foresaw what would go live."),
)
# The grade calls delivery D, as the agents' instructions do.
DELIVERY_IN_WORDS = "so delivery, the share of that gap that you closed, is"


class Outcome(NamedTuple):
    feature: FeatureReview
    gap: int
    """What the player earned from it, less what hindsight did."""


def explain_score(grade: Grade) -> dict[str, Any]:
    details: dict[str, Any] = grade.details
    delivery = grade.parts["delivery"] / DELIVERY
    shares = {"delivery": delivery, "forecasts": details["forecast_skill"]}
    axes = [
        Axis.multiplied(name, grade, most, about, shares=shares, by="delivery") for name, most, about in AXES
    ]
    notes = [] if delivery else ["You earned no more than doing nothing would have."]
    if delivery < 1:
        notes += [
            f"Forecasts are multiplied by delivery, which is {delivery:.0%}, even if their check passes.",
            "Warnings have no points of their own: an incident's cost comes out of what you earned.",
        ]
    checks = [
        check.model_copy(update={"message": check.message.replace("so D is", DELIVERY_IN_WORDS)})
        for check in grade.checks
    ]
    return {"axes": axes, "score_note": " ".join(notes), "reworded_checks": checks}


def retrospective_context(debrief: CampaignDebrief) -> dict[str, Any]:
    curves = debrief.curves
    series = {"autopilot": curves.autopilot, "hindsight": curves.hindsight, "player": curves.player}
    paid_days = len(curves.player)
    titles = {feature.key: feature.title for feature in debrief.features}
    outcomes = [Outcome(feature, feature.earned - feature.hindsight_earned) for feature in debrief.features]
    mattered = [outcome for outcome in outcomes if _mattered(outcome.feature)]
    return {
        "totals": {name: curve[-1] for name, curve in series.items()},
        "shortfall": curves.hindsight[-1] - curves.player[-1],
        "value_chart": line_chart(
            {name: (0, *curve) for name, curve in series.items()}, days=paid_days, label=short_money, levels=6
        ),
        "tail_from": f"{100 * debrief.days / paid_days:.2f}",
        "shipped": mattered,
        "left_by_both": [outcome for outcome in outcomes if not _mattered(outcome.feature)],
        "widest_gap": max([1, *(abs(outcome.gap) for outcome in mattered)]),
        "forecasts": [(forecast, titles[forecast.feature]) for forecast in debrief.forecasts],
    }


def _mattered(feature: FeatureReview) -> bool:
    return any((feature.live_on, feature.hindsight_live_on, feature.earned, feature.hindsight_earned))
