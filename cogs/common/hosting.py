"""What the host has chosen, as far as an action needs to know."""

from dataclasses import dataclass, field

from cogs.common.catalogue import Catalogue
from games.errors import Refusal


@dataclass(frozen=True)
class Hosting:
    catalogue: Catalogue = field(default_factory=Catalogue)
    # With several processes, only shard 0's does.
    holds_private_campaigns: bool = True
    # Whether other processes hold other guilds.
    has_peers: bool = False
    backup_days: float = 0
    # See Look.
    has_layouts: bool = True
    has_banners: bool = True

    def require_private_campaigns(self) -> None:
        if not self.holds_private_campaigns:
            raise Refusal(
                "I can't reach your private campaign from this server. Send me the command in a DM."
            )
