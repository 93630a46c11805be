"""The board in words. It is written from the player's view alone, so it can give nothing else away."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from sprintboard.games.campaign.play.phrases import absence_text, money
from sprintboard.games.campaign.views import BoardView, DeveloperView, Event, FeatureView, StoryView

_MATCHES_SHOWN = 30


class Narrator:
    def __init__(self, board: BoardView) -> None:
        self.board = board
        self.stories = {story.key: story for story in board.stories}
        self.features = {feature.key: feature for feature in board.features}
        self.debts = {module.name: module.debt for module in board.modules}

    def sprint_start(self) -> str:
        """All that someone who has seen no earlier turn needs."""
        board = self.board
        opening = [f"{board.title}. {board.briefing}"] if board.day == 1 else []
        team = "; ".join(f"{each.name} ({', '.join(each.skills)}){_absences(each)}" for each in board.team)
        pays_until = f"Live features pay until day {board.days + board.tail_days}."
        advice = ["Read VIEW_FEATURE, VIEW_STAKEHOLDERS and VIEW_TEAM before you plan."] * (board.day == 1)
        return "\n".join(
            [
                *opening,
                f"Sprint {board.sprint} of {board.sprints} begins. {pays_until}",
                f"Team: {team}.",
                self.backlog(),
                *self._notes(),
                *advice,
            ]
        )

    def status(self) -> str:
        board = self.board
        income = f"Earned {money(board.earned)}; live features pay {money(board.daily_income)} a day."
        if board.is_over:
            return f"The campaign is over. {income} They pay for {board.tail_days} days more."
        doing = "; ".join(f"{each.name} {self._activity(each)}" for each in board.team if not _has_left(each))
        return f"Day {board.day} of {board.days}. {income}\nNow: {doing}."

    def _activity(self, developer: DeveloperView) -> str:
        away = "" if developer.is_present else "(away) "
        if not developer.working_on:
            return f"{away}free"
        story = self.stories[developer.working_on]
        return f"{away}{story.key} ({_progress(story) or 'just begun'})"

    def forecast_reminder(self) -> str:
        missing = [key for key in self.board.to_forecast if key not in self.board.forecasts]
        return f"To forecast: {' '.join(missing)}." if missing and self.board.is_sprint_start else ""

    def backlog(self) -> str:
        lines = ["Open work in order, with each story's skill and estimated days:"]
        open_stories = [story for story in self.board.stories if story.state != "done"]
        for key in dict.fromkeys(story.feature or story.key for story in open_stories):
            if feature := self.features.get(key):
                own = [self.stories[story] for story in feature.stories]
                left = ", ".join(_brief(story) for story in own if story.state != "done")
                lines.append(f"{self._headline(feature)} | {left}")
            else:
                story = self.stories[key]
                lines.append(f"{key} {story.title} | {self._purpose(story)} | {_brief(story)}")
        return "\n".join(lines)

    def _headline(self, feature: FeatureView) -> str:
        worth = f"{feature.sponsor} claims {money(feature.claim)}/day"
        worth += "".join(f", {answer.name} says {money(answer.value)}" for answer in feature.answers)
        if feature.value is not None:
            worth += f"; live since day {feature.live_on}, earning {money(feature.value)}"
        parts = [f"{feature.key} {feature.title}", worth]
        if deadline := feature.deadline:
            result = f" ({deadline.result})" if deadline.result else ""
            parts.append(f"{deadline.kind} {money(deadline.amount)}, due day {deadline.day}{result}")
        modules = dict.fromkeys(self.stories[story].module for story in feature.stories)
        parts += [self._module(module) for module in modules if module]
        return " | ".join(parts)

    def _module(self, name: str) -> str:
        return name if self.debts[name] == 1 else f"{name} (debt x{self.debts[name]:g})"

    def _purpose(self, story: StoryView) -> str:
        if story.kind == "incident":
            return f"incident, {money(story.daily_cost)} a day"
        return (
            f"cleanup of {self._module(story.module)}"
            if story.kind == "cleanup" and story.module
            else story.kind
        )

    def in_full(self, keys: Sequence[str]) -> str:
        """Features and stories. With no keys, all that are open."""
        open_keys = (story.feature or story.key for story in self.board.stories if story.state != "done")
        return "\n".join(line for key in keys or dict.fromkeys(open_keys) for line in self._in_full(key))

    def _in_full(self, key: str) -> Iterator[str]:
        if feature := self.features.get(key):
            yield self._headline(feature)
            yield from [f"  {feature.pitch}"] if feature.pitch else []
            yield from (f"  {comment.author}: {comment.text}" for comment in feature.thread)
            yield from (f"  {_in_full(self.stories[story])}" for story in feature.stories)
        else:
            story = self.stories[key]
            yield f"{_in_full(story)} [{story.feature or self._purpose(story)}]"

    def sprint(self) -> str:
        in_sprint = [story for story in self.board.stories if story.state in ("doing", "sprint")]
        return f"Sprint: {', '.join(map(_brief, in_sprint)) or 'empty'}."

    def sprint_in_full(self) -> str:
        forecasts = ", ".join(f"{key} {chance:g}" for key, chance in self.board.forecasts.items())
        return "\n".join([self.sprint(), *[f"Forecasts: {forecasts}."] * bool(forecasts), *self._notes()])

    def _notes(self) -> list[str]:
        return [f"Your note: {note}" for note in self.board.notes]

    def team(self) -> str:
        lines = ["Past stories, as estimated days > days taken. Those with an id are from this campaign."]
        for developer in self.board.team:
            lines.append(f"{developer.name}{_absences(developer)}")
            done = [s for s in self.board.stories if s.state == "done" and s.owner == developer.name]
            for skill in developer.skills:
                record = [
                    f"{past.estimate:g}>{past.took:g}" for past in developer.record if past.skill == skill
                ]
                record += [
                    f"{story.key} {story.estimate:g}>{story.spent:g}"
                    for story in done
                    if story.skill == skill and story.kind != "incident"
                ]
                lines.append(f"  {skill}: {', '.join(record) or 'no record'}")
        return "\n".join(lines)

    def stakeholders(self) -> str:
        lines = ["Past requests, as claimed > earned a day."]
        for person in self.board.stakeholders:
            record = [f"{past.title} {money(past.claimed)} > {money(past.earned)}" for past in person.record]
            record += [
                f"{feature.key} {money(feature.claim)} > {money(feature.value)}"
                for feature in self.board.features
                if feature.sponsor == person.name and feature.value is not None
            ]
            lines.append(f"{person.name}, {person.role}: {'; '.join(record) or 'no record'}")
        return "\n".join(lines)

    def search(self, words: str) -> str:
        wanted = words.casefold().split()
        texts = {
            **{
                key: " ".join([self._headline(f), f.pitch, *(c.text for c in f.thread)])
                for key, f in self.features.items()
            },
            **{key: _in_full(story) for key, story in self.stories.items()},
        }
        found = [key for key, text in texts.items() if all(word in text.casefold() for word in wanted)]
        lines = [
            f"{key} {(self.features.get(key) or self.stories[key]).title}" for key in found[:_MATCHES_SHOWN]
        ]
        more = [f"And {len(found) - len(lines)} more."] * (len(found) > len(lines))
        return "\n".join([*lines, *more]) or "Nothing has all those words."

    def news(self, events: Iterable[Event]) -> str:
        """By day. New work is given in full, which saves the step of looking at it."""
        lines = []
        for day, of_day in groupby(events, key=lambda event: event.day):
            happened = list(of_day)
            lines.append(f"Day {day}: {' '.join(event.text for event in happened)}")
            if new := [event.key for event in happened if event.key and event.kind in ("request", "warning")]:
                lines.append(self.in_full(new))
        return "\n".join(lines)


def _has_left(developer: DeveloperView) -> bool:
    return not developer.is_present and all(absence.last_day is None for absence in developer.absences)


def _absences(developer: DeveloperView) -> str:
    if _has_left(developer):
        return ", has left"
    return "".join(f", {absence_text(absence)}" for absence in developer.absences)


def _progress(story: StoryView) -> str:
    if story.left is not None:
        return f"{story.spent:g} spent, {story.left:g} left{' at a normal pace' * (story.state != 'doing')}"
    return f"{story.spent:g} of {story.estimate:g} spent" if story.spent else ""


def _remarks(story: StoryView) -> list[str]:
    if story.state == "done":
        return [f"done on day {story.done_on} by {story.owner} in {story.spent:g}"]
    supplier = story.supplier
    remarks = [
        story.owner,
        _progress(story),
        story.spike and f"spike says {story.spike:g}",
        story.waits_for and f"after {' '.join(story.waits_for)}",
        supplier and not supplier.has_delivered and f"{supplier.name} due day {supplier.expected_on}",
    ]
    return [remark for remark in remarks if isinstance(remark, str) and remark]


def _brief(story: StoryView) -> str:
    remarks = ", ".join(_remarks(story))
    return f"{story.key} {story.skill} {story.estimate:g}" + (f" ({remarks})" if remarks else "")


def _in_full(story: StoryView) -> str:
    facts = ", ".join([f"{story.skill} {story.estimate:g}", *_remarks(story)])
    return f"{story.key} {story.title} ({facts}). {story.description}".rstrip()
