"""Who has turned their reminders off."""

from db.records import Record


class Muted(Record):
    """Under the id of a user who wants no reminders."""

    KIND = "reminder setting"
    MOST = 10_000
    IS_PERSONAL = True
    IS_NUMBERED = False
