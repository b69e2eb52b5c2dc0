-- A store as version 2 wrote it, with made-up work. Every later release must open it: never edit it.
PRAGMA application_id = 1278495824;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE attempts (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, source TEXT NOT NULL, topic TEXT NOT NULL,
        question TEXT NOT NULL, seed TEXT NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL,
        score REAL NOT NULL, out_of REAL NOT NULL, help TEXT NOT NULL, slips TEXT NOT NULL,
        tested TEXT NOT NULL, UNIQUE (question, seed, part, typed));
INSERT INTO "attempts" VALUES(1,'2026-03-02T11:55:00+00:00','mock','thresholds','exam-accuracy','4106135923','sensitivity_glm','0.592',1.0,1.0,'','','divides-by-all-cases gives-accuracy gives-miss-rate gives-odds gives-precision other-class-positive percent-sign-missing percent-twice step-left-out too-coarse wrong-denominator wrong-numerator');
INSERT INTO "attempts" VALUES(2,'2026-03-02T11:55:00+00:00','mock','thresholds','exam-accuracy','4106135923','precision_glm','0.433',1.0,1.0,'','','divides-by-all-cases gives-false-alarm-share gives-flagged-share gives-sensitivity percent-sign-missing percent-twice step-left-out too-coarse wrong-denominator wrong-numerator');
INSERT INTO "attempts" VALUES(3,'2026-03-02T11:55:00+00:00','mock','goals','exam-costs','4106135923','cost_glm','253500',1.0,1.0,'','','charges-only-false-alarms extra-step fp-and-fn-swapped step-left-out too-coarse wrong-quantity');
INSERT INTO "attempts" VALUES(4,'2026-03-02T11:55:00+00:00','mock','goals','exam-costs','4106135923','cost_boosted','270750',1.0,1.0,'','','charges-only-false-alarms extra-step fp-and-fn-swapped step-left-out too-coarse wrong-quantity');
INSERT INTO "attempts" VALUES(5,'2026-03-02T11:55:00+00:00','mock','ranking','exam-capacity','4106135923','lift','4.50',1.0,1.0,'','','gives-gain gives-response-rate lift-minus-one ratio-inverted too-coarse wrong-baseline wrong-denominator wrong-multiplier wrong-numerator wrong-operation');
INSERT INTO "attempts" VALUES(6,'2026-03-02T11:55:00+00:00','mock','errors','exam-reserves','4106135923','shortfall','8800000',1.0,1.0,'','','too-coarse');
INSERT INTO "attempts" VALUES(7,'2026-03-02T11:55:00+00:00','mock','gap','exam-summary','4106135923','low','11.48',1.0,1.0,'','','too-coarse');
CREATE TABLE exam_answers (
        id INTEGER PRIMARY KEY, exam TEXT NOT NULL, place INTEGER NOT NULL, part TEXT NOT NULL,
        typed TEXT NOT NULL, UNIQUE (exam, place, part));
INSERT INTO "exam_answers" VALUES(9,'761affe10907427a84e0dfcd8ce9f3e2',0,'critique','The two AUCs are not like for like.');
INSERT INTO "exam_answers" VALUES(10,'761affe10907427a84e0dfcd8ce9f3e2',3,'sensitivity_glm','0.592');
INSERT INTO "exam_answers" VALUES(11,'761affe10907427a84e0dfcd8ce9f3e2',3,'precision_glm','0.433');
INSERT INTO "exam_answers" VALUES(12,'761affe10907427a84e0dfcd8ce9f3e2',4,'cost_glm','253500');
INSERT INTO "exam_answers" VALUES(13,'761affe10907427a84e0dfcd8ce9f3e2',4,'cost_boosted','270750');
INSERT INTO "exam_answers" VALUES(14,'761affe10907427a84e0dfcd8ce9f3e2',5,'lift','4.50');
INSERT INTO "exam_answers" VALUES(15,'761affe10907427a84e0dfcd8ce9f3e2',6,'shortfall','8800000');
INSERT INTO "exam_answers" VALUES(16,'761affe10907427a84e0dfcd8ce9f3e2',7,'low','11.48');
CREATE TABLE exams (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, exam TEXT NOT NULL UNIQUE, plan TEXT NOT NULL,
        minutes REAL NOT NULL, questions TEXT NOT NULL, state TEXT NOT NULL,
        seconds_used REAL NOT NULL, score REAL NOT NULL, out_of REAL NOT NULL);
INSERT INTO "exams" VALUES(8,'2026-03-02T10:55:00+00:00','761affe10907427a84e0dfcd8ce9f3e2','case',105.0,'[["exam-vendor", 4106135923, true], ["exam-leakage", 4106135923, true], ["exam-complexity", 4106135923, true], ["exam-accuracy", 4106135923, true], ["exam-costs", 4106135923, true], ["exam-capacity", 4106135923, true], ["exam-reserves", 4106135923, true], ["exam-summary", 4106135923, true]]','submitted',3600.0,7.0,7.0);
INSERT INTO "exams" VALUES(9,'2026-03-02T11:55:00+00:00','69f9248b04254420b2c9264a7eb2027b','short',25.0,'[["counts-from-table", 2191149268, false], ["interval-for-a-gap", 1544862794, false], ["rmse-in-dollars", 4289313265, false], ["full-audit", 2206485312, false], ["whole-list-or-top", 2191394736, true]]','open',0.0,0.0,0.0);
CREATE TABLE self_scores (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, source TEXT NOT NULL, topic TEXT NOT NULL,
        question TEXT NOT NULL, seed TEXT NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL,
        lines TEXT NOT NULL, out_of REAL NOT NULL, UNIQUE (question, seed, part));
INSERT INTO "self_scores" VALUES(3,'2026-03-02T11:55:00+00:00','mock','audit','exam-vendor','4106135923','critique','The two AUCs are not like for like.','ynn',3.0);
COMMIT;
