"""The three product ideas. The last quarter of each list is kept for the test split."""

from typing import NamedTuple


class Capability(NamedTuple):
    name: str
    quote: str
    after: str


class Idea(NamedTuple):
    description: str
    keywords: tuple[str, ...]
    sections: tuple[str, ...]
    needs: int
    decoys: int
    slack: float
    capabilities: tuple[Capability, ...]


def _capabilities(table: str) -> tuple[Capability, ...]:
    return tuple(Capability(*(cell.strip() for cell in row.split("|"))) for row in table.strip().splitlines())


IDEAS = {
    "easy_user_authentication": Idea(
        "Build user authentication for {audience}: a login that is safe and quick, whether or not it uses "
        "a password.",
        ("authentication", "login", "password", "user"),
        ("overview", "implementation"),
        needs=3,
        decoys=2,
        slack=0.2,
        capabilities=_capabilities("""
            email signup | I want to be in within a minute |
            password reset | When I forget it, I have to phone someone | email signup
            two-factor codes | A stolen secret should not be enough | email signup
            social login | I already have a Google account |
            session timeout | I use a shared computer |
            account lockout | Somebody keeps guessing at my account | email signup
            magic links | I would rather just click on something in my inbox | email signup
            device list | Show me where I am signed in |
            profile deletion | I want to be able to leave for good |
            passkey support | My phone already knows my face |
            breach alerts | Tell me if my details have leaked | email signup
            guest access | Let me look around first |
        """),
    ),
    "medium_chat_app": Idea(
        "Build a real-time chat app for {audience}. Each message travels over a websocket, people can see "
        "who is online, and a notification reaches those who are not.",
        ("chat", "real-time", "websocket", "message", "online", "notification"),
        ("overview", "features", "architecture", "implementation"),
        needs=5,
        decoys=3,
        slack=0.08,
        capabilities=_capabilities("""
            direct messages | Most of what I send is to one person |
            group rooms | Our email threads have forty replies | direct messages
            presence status | I never know whether anyone is there |
            push notifications | I miss things when the tab is closed |
            read receipts | Did they see it or not? | direct messages
            file sharing | We send photos by another app | direct messages
            history search | The answer was posted last month, somewhere |
            typing indicator | We keep talking over each other | presence status
            emoji reactions | Ten people replying 'ok' is noise |
            voice calls | Some things are quicker said |
            offline drafts | The train goes through tunnels |
            moderation tools | One troll can empty the place | group rooms
            threaded replies | Two topics get tangled together | group rooms
            scheduled sending | I write at night but should not ping at night |
            live translation | Half of us think in Spanish |
            pinned announcements | The rules scroll out of sight | group rooms
        """),
    ),
    "hard_saas_platform": Idea(
        "Build a multi-tenant SaaS platform for {audience}, with strict data isolation. We expect "
        "subscription billing, analytics and white-label options to come up, and scalability matters from "
        "the first day.",
        (
            "saas",
            "multi-tenant",
            "data isolation",
            "subscription",
            "billing",
            "analytics",
            "white-label",
            "scalability",
        ),
        ("overview", "architecture", "data model", "security", "implementation", "scaling"),
        needs=8,
        decoys=4,
        slack=0.0,
        capabilities=_capabilities("""
            tenant isolation | Our records must never sit beside a rival's |
            subscription billing | Finance wants one monthly invoice | tenant isolation
            usage metering | We would like to pay for what we use |
            analytics dashboards | I export to a spreadsheet every Monday | usage metering
            white-label themes | Our clients should see our logo |
            custom domains | The address has to be ours | white-label themes
            role permissions | Interns can delete everything today | tenant isolation
            audit trail | The regulator asks who changed what | role permissions
            single sign-on | IT will not approve another password |
            public API | We need to connect our own tools |
            rate limiting | One noisy customer slows us all | public API
            bulk import | We have ten years of records to bring |
            regional hosting | Our data may not leave the EU | tenant isolation
            free trials | I will not buy what I cannot try | subscription billing
            status page | Tell us when it is down |
            sandbox workspaces | We need somewhere safe to experiment | tenant isolation
            outgoing webhooks | Polling every minute is silly | public API
            retention policies | Old records must go after seven years |
            reseller accounts | We sell it on to forty clients | subscription billing
            encrypted backups | What happens if your building burns? |
        """),
    ),
}

AUDIENCES = (
    "community sports clubs",
    "independent pharmacies",
    "language schools",
    "small law firms",
    "housing associations",
    "volunteer fire brigades",
    "theatre companies",
    "marina operators",
)
SOURCES = (
    "Customer survey",
    "Onboarding poll",
    "Support ticket review",
    "Analyst report",
    "Sales call notes",
    "Interview round",
    "Trade fair questionnaire",
    "Exit survey",
)
STAKEHOLDERS = (
    "The head of sales",
    "A board member",
    "Our largest customer",
    "The support lead",
    "Marketing",
    "An investor",
    "A reseller",
    "The founder's cousin",
)
MAKERS = (
    "Alder",
    "Basalt",
    "Cobalt",
    "Dunlin",
    "Ember",
    "Fathom",
    "Garnet",
    "Heron",
    "Isobar",
    "Juniper",
    "Kestrel",
    "Lumen",
    "Marlin",
    "Nimbus",
    "Osprey",
    "Pumice",
    "Quartz",
    "Rowan",
    "Sorrel",
    "Tundra",
)
EDITIONS = ("Cloud", "Kit", "Engine", "Hub", "Core", "Stack", "Works", "Grid")
DEVELOPERS = ("Ana", "Bilal", "Chen", "Dara", "Emeka", "Freya", "Goran", "Hiro")
