"""The products that generated boards are about. Those in HELD_OUT appear in the test split only."""

from typing import NamedTuple


class EpicIdea(NamedTuple):
    title: str
    capabilities: tuple[str, ...]


class Domain(NamedTuple):
    product: str
    users: str
    other_teams: tuple[str, ...]
    topics: tuple[str, ...]
    epics: tuple[EpicIdea, ...]


def _domain(product: str, users: str, teams: str, topics: str, epics: dict[str, str]) -> Domain:
    ideas = tuple(EpicIdea(title, tuple(parts.split(", "))) for title, parts in epics.items())
    return Domain(product, users, tuple(teams.split(", ")), tuple(topics.split(", ")), ideas)


SHARED = (
    _domain(
        "Online shop",
        "shoppers",
        "Payments, Warehouse, Identity",
        "cart, checkout, wishlist, gift card, coupon, returns, search, reviews, order history, stock level, "
        "size guide, address book, loyalty, delivery slot",
        {
            "Marketplace": "register as a seller, list a product, print shipping labels, answer buyer "
            "questions, withdraw earnings, dispute a chargeback, run a discount",
            "Subscriptions": "choose a delivery frequency, skip a month, swap an item, update the card on "
            "file, pause for a holiday, cancel online, gift a plan",
        },
    ),
    _domain(
        "Mobile bank",
        "customers",
        "Ledger, Compliance, Cards",
        "transfer, statement, standing order, card freeze, overdraft, savings pot, payee, direct debit, "
        "budget, cash deposit, exchange rate, login, loan, spending limit",
        {
            "Joint accounts": "invite a partner, verify both identities, order a second card, approve large "
            "payments together, split bills, download shared statements, close by mutual consent",
            "Investing": "take a risk questionnaire, browse funds, buy shares, schedule monthly deposits, "
            "track performance, reinvest dividends, export a tax summary",
        },
    ),
    _domain(
        "Clinic portal",
        "patients",
        "Records, Pharmacy, Security",
        "booking, prescription, lab result, referral, reminder, waiting list, consent form, allergy list, "
        "invoice, vaccination, triage, care plan, insurance, check-in",
        {
            "Video visits": "test the camera, wait in a virtual lobby, share photos with the doctor, "
            "request an interpreter, read a summary afterwards, pay the fee, rebook a dropped call",
            "Family access": "add a dependant, prove guardianship, switch between profiles, hide sensitive "
            "notes, name an emergency contact, revoke a carer, review the audit trail",
        },
    ),
    _domain(
        "Freight tracker",
        "dispatchers",
        "Maps, Customs, Billing",
        "route, manifest, pickup, tariff, depot, fuel log, driver shift, pallet scan, delay notice, quote, "
        "trailer, proof of delivery, load plan, toll",
        {
            "Cold chain": "pair a temperature sensor, define safe ranges, receive breach alarms, reroute to "
            "storage, print a compliance certificate, file a spoilage claim, calibrate probes",
            "Carrier tenders": "post a load, collect bids, compare ratings, check insurance papers, award "
            "the contract, negotiate surcharges, settle invoices",
        },
    ),
    _domain(
        "Learning platform",
        "teachers",
        "Video, Accounts, Content",
        "quiz, gradebook, timetable, homework, attendance, forum, certificate, lesson plan, roster, "
        "flashcard, rubric, transcript, reading list, enrolment",
        {
            "Live classes": "schedule a lecture, share a screen, open breakout rooms, launch a poll, mute "
            "participants, publish the recording, draw on a whiteboard",
            "Online exams": "build a question bank, shuffle answers, set a time limit, grant extensions, "
            "detect plagiarism, mark essays anonymously, release results",
        },
    ),
    _domain(
        "Help desk",
        "support agents",
        "Telephony, Platform, Analytics",
        "inbox, macro, escalation, survey, tagging, live chat, attachment, signature, queue, merge, "
        "spam filter, handover, contact, business hours",
        {
            "Knowledge base": "draft an article, request a peer review, translate pages, restore old "
            "versions, restrict internal content, embed videos, collect reader votes",
            "Service levels": "define response targets, exclude public holidays, pause the clock, warn "
            "before a breach, reassign overdue tickets, credit affected accounts, chart monthly trends",
        },
    ),
)

HELD_OUT = (
    _domain(
        "Hotel manager",
        "receptionists",
        "Channels, Door Locks, Finance",
        "reservation, room rate, housekeeping, minibar, key card, late checkout, deposit, guest profile, "
        "breakfast, parking, upgrade, night audit, no-show, lost property",
        {
            "Group bookings": "hold a block of rooms, upload a rooming list, agree a corporate price, "
            "reserve a meeting hall, order catering, release unsold nights, issue one master bill",
            "Spa desk": "publish treatments, roster therapists, sell vouchers, note medical conditions, "
            "charge to a room, count towel stock, manage cancellations",
        },
    ),
    _domain(
        "Energy supplier",
        "households",
        "Metering, Grid, Collections",
        "meter reading, tariff switch, bill, outage map, top-up, usage chart, moving home, refund, "
        "engineer visit, heat pump, forecast, complaint, smart plug, payment plan",
        {
            "Solar export": "register panels, upload an installer certificate, view daily generation, sell "
            "surplus power, connect a battery, report inverter faults, estimate payback",
            "Car charging": "link a vehicle, pick a departure time, boost immediately, cap the cost, find "
            "public stations, claim business mileage, share with a neighbour",
        },
    ),
    _domain(
        "Podcast studio",
        "creators",
        "Encoding, Ads, Trust",
        "upload, show notes, playlist, trailer, chapter, feed, cover art, comment, tip jar, caption, "
        "draft, listener count, clip, guest invite",
        {
            "Paid memberships": "price a tier, lock bonus episodes, offer a free trial, message supporters, "
            "receive payouts, recover failed renewals, import existing patrons",
            "Browser editor": "trim silence, reduce background noise, mix several tracks, insert jingles, "
            "level the volume, undo mistakes, export a master file",
        },
    ),
    _domain(
        "Farm planner",
        "growers",
        "Satellite, Weather, Hardware",
        "field map, sowing, irrigation, harvest, soil test, spray log, herd count, seed order, frost "
        "warning, yield, machinery, crop rotation, subsidy, silo",
        {
            "Drone surveys": "plot a flight path, check airspace rules, stitch aerial images, spot weed "
            "patches, measure canopy height, compare seasons, send findings to an agronomist",
            "Seasonal crews": "advertise vacancies, verify work permits, allocate caravans, clock hours, "
            "weigh picked crates, calculate wages, log safety training",
        },
    ),
)
