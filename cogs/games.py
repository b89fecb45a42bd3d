"""Every game that this bot has."""

from importlib import import_module

from cogs.common.catalogue import Catalogue
from cogs.common.declaration import joined
from cogs.core.declaration import CORE
from cogs.old_campaigns import REVISION
from cogs.operation_future.declaration import ALWAYS_ON

# Each is a folder of cogs/ with a declaration.py. The first three make up Operation Future.
FOLDERS = (
    "adventure",
    "season",
    "operation_future",
    "hex",
    "race",
    "strider",
    "starguard",
)

CATALOGUE = Catalogue(
    joined([CORE, ALWAYS_ON, REVISION]),
    [import_module(f"cogs.{folder}.declaration").GAME for folder in FOLDERS],
)
