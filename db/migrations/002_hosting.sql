-- Interactions that were acted on lately, so that one delivered again after a restart isn't acted on twice.
CREATE TABLE handled (interaction INTEGER PRIMARY KEY);

-- Guilds that removed the bot, and when. Their data goes once the grace is over.
CREATE TABLE departures (
    scope INTEGER PRIMARY KEY,
    at REAL NOT NULL
);

-- Users whose data the host has asked the running bot to delete.
CREATE TABLE erasures (user INTEGER PRIMARY KEY);
