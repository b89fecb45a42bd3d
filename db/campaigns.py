"""Campaigns, and the channels linked to them."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field

from db.records import SCOPE_WIDE, Record, Records
from games.text import MAX_COUNT, is_name

DEFAULT_CAMPAIGN = 1
MAX_CAMPAIGNS = 25
MAX_GMS = 20
_HIGHEST_DELETED = "highest deleted campaign"


class Campaign(Record):
    """Kept among its own records, under its own id. The default one needs no row until it is changed."""

    KIND = "campaign"
    # A file has it apart from the other records.
    TRAVELS = False
    IS_HOT = True

    name: str = "Main Campaign"
    gm_users: list[int] = Field(default_factory=list)
    gm_roles: list[int] = Field(default_factory=list)
    # The house rules, which the game that they are for reads and checks.
    rules: dict[str, Any] = Field(default_factory=dict)
    sessions: int = 0
    pace: Literal["live", "post"] = "live"

    @property
    def is_sound(self) -> bool:
        gms = (self.gm_users, self.gm_roles)
        has_real_gms = all(len(ids) <= MAX_GMS and all(0 < id < 2**63 for id in ids) for ids in gms)
        return has_real_gms and is_name(self.name) and 0 <= self.sessions <= MAX_COUNT

    @property
    def patience(self) -> int:
        """Seconds until anyone may play the default for an absent player."""
        return 5 * 60 if self.pace == "live" else 24 * 60 * 60

    @property
    def has_gm(self) -> bool:
        return bool(self.gm_users or self.gm_roles)

    def is_gm(self, user: int, roles: Iterable[int]) -> bool:
        return user in self.gm_users or any(role in self.gm_roles for role in roles)


class Link(Record):
    """A channel's campaign. The id is the channel's."""

    KIND = "link"
    TRAVELS = False
    IS_HOT = True

    campaign: int


async def linked_campaign(records: Records, *channels: int | None) -> int:
    """The campaign of the first of these channels that has one: a thread, then its parent."""
    for channel in channels:
        if channel and (link := await records.of_campaign(SCOPE_WIDE).get(Link, channel)):
            return link.campaign
    return DEFAULT_CAMPAIGN


async def get_campaign(records: Records, id: int) -> Campaign | None:
    found = await records.of_campaign(id).get(Campaign, id)
    return found or (Campaign(id=id) if id == DEFAULT_CAMPAIGN else None)


async def all_campaigns(records: Records) -> list[Campaign]:
    rows = await records.transaction.run(
        "SELECT body FROM records WHERE scope = ? AND kind = ? ORDER BY id", (records.scope, Campaign.KIND)
    )
    saved = [Campaign.model_validate_json(body) for (body,) in rows]
    return saved if saved and saved[0].id == DEFAULT_CAMPAIGN else [Campaign(id=DEFAULT_CAMPAIGN), *saved]


async def next_campaign_id(records: Records) -> int:
    """Past every campaign's, any import's that is still arriving, and any that was deleted."""
    sql = "SELECT max(campaign) FROM records WHERE scope = ?"
    [(last,)] = await records.transaction.run(sql, (records.scope,))
    return max(last or 0, await _highest_deleted(records), DEFAULT_CAMPAIGN) + 1


async def _highest_deleted(records: Records) -> int:
    return int(await records.of_campaign(SCOPE_WIDE).read(_HIGHEST_DELETED, 0) or 0)


async def close_campaign(records: Records, campaign: Campaign) -> None:
    """Make it unreachable. Its id is never used again, so that its old buttons can't reach another."""
    server = records.of_campaign(SCOPE_WIDE)
    for link in await server.all(Link):
        if link.campaign == campaign.id:
            await server.delete(link)
    await server.replace(_HIGHEST_DELETED, 0, str(max(campaign.id, await _highest_deleted(records))), owner=0)
    await records.of_campaign(campaign.id).delete(campaign)


async def add_campaign(records: Records, campaign: Campaign) -> Campaign:
    campaign.id = await next_campaign_id(records)
    await records.of_campaign(campaign.id).put(campaign)
    return campaign


async def linked_channels(records: Records, campaign: int) -> list[int]:
    return [link.id for link in await records.of_campaign(SCOPE_WIDE).all(Link) if link.campaign == campaign]


class Reservation(Record):
    KIND = "arriving"
    TRAVELS = False

    at: float
