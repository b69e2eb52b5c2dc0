-- A store as version 3 wrote it, with made-up work. Every later release must open it: never edit it.
PRAGMA application_id = 1278495824;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE attempts (id INTEGER PRIMARY KEY, at TEXT NOT NULL, source TEXT NOT NULL, topic TEXT NOT NULL, question TEXT NOT NULL, seed TEXT NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL, score REAL NOT NULL, out_of REAL NOT NULL, help TEXT NOT NULL, slips TEXT NOT NULL, tested TEXT NOT NULL, UNIQUE (question, seed, part, typed));
INSERT INTO "attempts" VALUES(1,'2026-03-02T12:00:00+00:00','topic','errors','mae-and-rmse','1','mae','12.5',0.0,1.0,'','','divides-by-n-minus-1 extra-step gives-mape gives-mse gives-rmse median-not-mean signed-errors-cancel step-left-out sum-not-mean too-coarse wrong-denominator wrong-operation wrong-quantity wrong-unit');
CREATE TABLE drafts (id INTEGER PRIMARY KEY, sheet TEXT NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL, edited INTEGER NOT NULL, run TEXT NOT NULL, UNIQUE (sheet, part, run));
INSERT INTO "drafts" VALUES(1,'mae-and-rmse 1','mae','12.5',1772452800000,'47f83c46.1772452800000');
INSERT INTO "drafts" VALUES(2,'mae-and-rmse 1','why','Half a thought',1772452800000,'47f83c46.1772452800000');
INSERT INTO "drafts" VALUES(3,'cd30661c6676428b89a0c970ad0d7306 0','critique','First.',1772452800000,'1d086197.1772452800000');
INSERT INTO "drafts" VALUES(4,'cd30661c6676428b89a0c970ad0d7306 0','critique','Second.',1772452800001,'babb5819.1772452800001');
CREATE TABLE exams (id INTEGER PRIMARY KEY, at TEXT NOT NULL, exam TEXT NOT NULL, plan TEXT NOT NULL, minutes REAL NOT NULL, questions TEXT NOT NULL, state TEXT NOT NULL, seconds_used REAL NOT NULL, score REAL NOT NULL, out_of REAL NOT NULL, UNIQUE (exam));
INSERT INTO "exams" VALUES(3,'2026-03-02T12:00:00+00:00','cd30661c6676428b89a0c970ad0d7306','case',105.0,'[["exam-vendor", 8346653556, true], ["exam-leakage", 8346653556, true], ["exam-complexity", 8346653556, true], ["exam-accuracy", 8346653556, true], ["exam-costs", 8346653556, true], ["exam-capacity", 8346653556, true], ["exam-reserves", 8346653556, true], ["exam-summary", 8346653556, true]]','open',0.0,0.0,0.0);
CREATE TABLE practice_questions (id INTEGER PRIMARY KEY, at TEXT NOT NULL, route TEXT NOT NULL, question TEXT NOT NULL, seed TEXT NOT NULL, turn TEXT NOT NULL, state TEXT NOT NULL, UNIQUE (route, question, seed));
INSERT INTO "practice_questions" VALUES(1,'2026-03-02T12:00:00+00:00','topic errors','mae-against-rmse','7480918169','{"item": {"reason": "", "slip": ""}, "topic": "errors", "checked": {}, "steps": {"number": 1, "hints": 0, "solution": false, "erred": false, "written": false, "scoring": false}}','open');
INSERT INTO "practice_questions" VALUES(5,'2026-03-02T12:00:00+00:00','topic errors','mae-and-rmse','1','{"item": {"reason": "", "slip": ""}, "topic": "errors", "checked": {"mae": "12.5", "rmse": "", "why": ""}, "steps": {"number": 1, "hints": 1, "solution": false, "erred": true, "written": false, "scoring": false}}','open');
CREATE TABLE self_scores (id INTEGER PRIMARY KEY, at TEXT NOT NULL, source TEXT NOT NULL, topic TEXT NOT NULL, question TEXT NOT NULL, seed TEXT NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL, lines TEXT NOT NULL, out_of REAL NOT NULL, UNIQUE (question, seed, part, typed));
INSERT INTO "self_scores" VALUES(1,'2026-03-02T12:00:00+00:00','topic','errors','mae-and-rmse','2','why','Mine.','yn',2.0);
COMMIT;
