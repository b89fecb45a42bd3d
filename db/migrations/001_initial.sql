CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- The present state: campaigns, sheets, macros, games. Campaign 0 holds what belongs to the whole scope.
CREATE TABLE records (
    scope INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (scope, campaign, kind, id)
) WITHOUT ROWID;

-- What happened. `changes` holds each touched record before and after, for undo.
CREATE TABLE log (
    scope INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    id INTEGER NOT NULL,
    at REAL NOT NULL,
    actor INTEGER NOT NULL,
    actor_name TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject INTEGER,
    audience TEXT NOT NULL,
    summary TEXT NOT NULL,
    data TEXT NOT NULL,
    faces TEXT NOT NULL,
    undoer TEXT NOT NULL,
    undone INTEGER NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    changes TEXT NOT NULL,
    PRIMARY KEY (scope, campaign, id)
) WITHOUT ROWID;

CREATE INDEX log_by_kind ON log (scope, campaign, kind, subject, id);
