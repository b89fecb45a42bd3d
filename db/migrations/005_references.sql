-- Campaigns whose entries, up to `last`, are from before facts referred to people by id. Only the games can
-- read those, so the bot goes through them after it starts. That also puts each in the journal if it belongs.
CREATE TABLE old_campaigns (
    scope INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    revised_to INTEGER NOT NULL,
    last INTEGER NOT NULL,
    PRIMARY KEY (scope, campaign)
) WITHOUT ROWID;

INSERT INTO old_campaigns SELECT scope, campaign, 0, max(id) FROM log GROUP BY scope, campaign;
DELETE FROM meta WHERE key = 'journal read to';

-- A server that was only quiet used to count as gone, and which departures those are wasn't kept.
DELETE FROM departures;
DELETE FROM records WHERE campaign = 0 AND kind = 'visit';

-- Servers that the bot's own user is known to be in. Only one of these can be found to have removed it.
CREATE TABLE memberships (scope INTEGER PRIMARY KEY, application INTEGER NOT NULL);
