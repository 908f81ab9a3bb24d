-- Format 2 adds the call, its turn and title, risk, answers and result, and searches with FTS5.
--
-- Nothing here reads every record. Tidy later masks old_records again and moves them to
-- records, and empties buckets. A new table is the only way to leave no old byte behind.

UPDATE records SET outcome = 'unanswered', reason = 'Sayso stopped before anybody answered.'
	WHERE outcome = 'waiting';
INSERT INTO tallies
	SELECT day, outcome, agent, project, count(*), max(id) FROM records
	WHERE id > (SELECT tallied FROM progress) GROUP BY 1, 2, 3, 4
	ON CONFLICT DO UPDATE SET n = n + excluded.n, last = excluded.last;
UPDATE progress SET tallied = max(tallied, coalesce((SELECT max(id) FROM records), 0));

DROP TRIGGER settled;
DROP VIEW counts;
DROP INDEX waiting;
DROP INDEX habits;
DROP TABLE segments;
ALTER TABLE records RENAME TO old_records;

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
	offer TEXT NOT NULL,   -- JSON, or empty
	call TEXT NOT NULL,
	turn TEXT NOT NULL,
	risk TEXT NOT NULL,
	answers TEXT NOT NULL, -- JSON, or empty
	result TEXT NOT NULL,
	title TEXT NOT NULL
);

-- With the same types in both halves, SQLite merges them by id and need not sort.
CREATE VIEW all_records AS
	SELECT * FROM records
	UNION ALL
	SELECT *, CAST('' AS TEXT), CAST('' AS TEXT), CAST('' AS TEXT),
		CAST('' AS TEXT), CAST('' AS TEXT), CAST('' AS TEXT)
	FROM old_records;

-- Both are partial, so an auto-approval writes to neither.
CREATE INDEX waiting ON records (id) WHERE outcome = 'waiting';
CREATE INDEX habits ON records (offer, project) WHERE outcome = 'approved' AND offer != '';

CREATE VIEW counts AS
	SELECT day, outcome, agent, project, n FROM tallies
	UNION ALL
	SELECT day, outcome, agent, project, 1 FROM records WHERE id > (SELECT tallied FROM progress);

CREATE TRIGGER recount AFTER UPDATE OF outcome ON records
WHEN old.id <= (SELECT tallied FROM progress) BEGIN
	UPDATE tallies SET n = n - 1
		WHERE (day, outcome, agent, project) = (old.day, old.outcome, old.agent, old.project);
	INSERT INTO tallies VALUES (new.day, new.outcome, new.agent, new.project, 1, new.id)
		ON CONFLICT DO UPDATE SET n = n + 1, last = max(last, new.id);
END;

-- search covers the records up to progress.indexed: see index.go.
ALTER TABLE progress ADD COLUMN indexed INTEGER NOT NULL DEFAULT 0;
CREATE VIRTUAL TABLE search USING fts5 (
	text, agent_key, project_key, outcome_key, turn_key,
	tokenize = 'trigram case_sensitive 1', content = '', detail = none, columnsize = 0
);
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);

-- outdated has the records that were changed or removed since, as they were indexed.
CREATE TABLE outdated AS SELECT * FROM records;
CREATE UNIQUE INDEX outdated_ids ON outdated (id);
CREATE TRIGGER outdate BEFORE UPDATE OF outcome ON records
WHEN old.id <= (SELECT indexed FROM progress) BEGIN
	INSERT OR IGNORE INTO outdated SELECT * FROM records WHERE id = old.id;
END;

-- The calendar that records expire by, in days since 1970: see prune.go.
CREATE TABLE calendar (believed INTEGER NOT NULL, doubted INTEGER NOT NULL);
INSERT INTO calendar VALUES (
	coalesce((SELECT time / 1000 FROM old_records ORDER BY id DESC LIMIT 1), unixepoch()) / 86400, 0
);
