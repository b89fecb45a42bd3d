-- Interactions that were acted on lately, so that one delivered again after a restart isn't acted on twice.
CREATE TABLE handled (interaction INTEGER PRIMARY KEY);

-- Most actions write only a log entry. Noting their interaction from it keeps them to one statement.
ALTER TABLE log ADD COLUMN interaction INTEGER;

CREATE TRIGGER log_is_handled AFTER INSERT ON log WHEN new.interaction IS NOT NULL BEGIN
    INSERT OR IGNORE INTO handled VALUES (new.interaction);
END;

-- Guilds that removed the bot, and when. Their data goes once the grace is over.
CREATE TABLE departures (
    scope INTEGER PRIMARY KEY,
    at REAL NOT NULL
);

-- Users whose data the host has asked the running bot to delete.
CREATE TABLE erasures (user INTEGER PRIMARY KEY);
