-- Format 1, as released. Never change a step: add one.

CREATE TABLE records (
	id INTEGER PRIMARY KEY,
	time INTEGER NOT NULL, -- Unix milliseconds
	day INTEGER NOT NULL,  -- the local date, as 20260131
	agent TEXT NOT NULL,
	session TEXT NOT NULL,
	project TEXT NOT NULL,
	kind TEXT NOT NULL,
	summary TEXT NOT NULL,
	subject TEXT NOT NULL,
	outcome TEXT NOT NULL,
	decider TEXT NOT NULL,
	reason TEXT NOT NULL,
	offer TEXT NOT NULL    -- JSON, or empty
);

-- Both are partial, so an auto-approval writes to neither.
CREATE INDEX waiting ON records (id) WHERE outcome = 'waiting';
CREATE INDEX habits ON records (offer, project) WHERE outcome = 'approved' AND offer != '';

-- tallies counts the records up to progress.tallied. None that a row counts is after its last.
CREATE TABLE tallies (
	day INTEGER, outcome TEXT, agent TEXT, project TEXT,
	n INTEGER NOT NULL,
	last INTEGER NOT NULL,
	PRIMARY KEY (day, outcome, agent, project)
) WITHOUT ROWID;

CREATE TABLE progress (tallied INTEGER NOT NULL);
INSERT INTO progress VALUES (0);

CREATE VIEW counts AS
	SELECT day, outcome, agent, project, n FROM tallies
	UNION ALL
	SELECT day, outcome, agent, project, 1 FROM records WHERE id > (SELECT tallied FROM progress);

-- The search index of this format.
CREATE TABLE segments (
	first INTEGER PRIMARY KEY,
	last INTEGER NOT NULL,
	state TEXT NOT NULL CHECK (state IN ('stale', 'building', 'ready'))
);
CREATE TABLE buckets (id INTEGER PRIMARY KEY, postings BLOB NOT NULL);

CREATE TRIGGER settled AFTER UPDATE ON records WHEN old.id <= (SELECT tallied FROM progress) BEGIN
	UPDATE tallies SET n = n - 1
		WHERE (day, outcome, agent, project) = (old.day, old.outcome, old.agent, old.project);
	INSERT INTO tallies VALUES (new.day, new.outcome, new.agent, new.project, 1, new.id)
		ON CONFLICT DO UPDATE SET n = n + 1, last = max(last, new.id);
	UPDATE segments SET state = 'stale' WHERE old.id BETWEEN first AND last;
END;
