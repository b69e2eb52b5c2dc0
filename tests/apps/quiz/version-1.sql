-- A store as version 1 wrote it, with made-up attempts. Every later release must open it: never edit it.
PRAGMA application_id = 1278495824;
PRAGMA user_version = 1;
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY, at TEXT NOT NULL, source TEXT NOT NULL, topic TEXT NOT NULL,
    question TEXT NOT NULL, seed TEXT NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL,
    score REAL NOT NULL, out_of REAL NOT NULL, help TEXT NOT NULL, slips TEXT NOT NULL,
    tested TEXT NOT NULL, UNIQUE (question, seed, part, typed));
INSERT INTO attempts VALUES
    (1, '2026-03-02T22:30:00-06:00', 'chapter', 'errors', 'practice3', '', 'rmse_a', '6.25', 0, 1, '', 'no-square-root', 'gives-sse no-square-root'),
    (2, '2026-03-02T22:31:00-06:00', 'chapter', 'errors', 'practice3', '', 'rmse_a', '2.5', 1, 1, '', '', 'gives-sse no-square-root'),
    (3, '2026-03-04T09:00:00+01:00', 'review', 'samples', 'a-drawn-type', '4000000000', 'tp', '3', 1, 1, 'hint', '', 'total-for-a-cell');
