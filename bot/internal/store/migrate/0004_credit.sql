
-- Whether the account has itself joined the class or worked in it. Staff can make anyone a member, so only
-- this lets the class's work hold the person back in other servers.
ALTER TABLE members ADD COLUMN acted INTEGER NOT NULL DEFAULT 0;
UPDATE members SET acted = 1
    WHERE EXISTS (SELECT 1 FROM roster r WHERE r.class = members.class AND r.person = members.person)
    OR EXISTS (SELECT 1 FROM papers p JOIN assignments a ON a.id = p.assignment
        WHERE p.person = members.person AND a.class = members.class);
INSERT INTO members (class, person, name, acted)
    SELECT a.class, person, min(answers.name), 1 FROM quizzes q
    JOIN assignments a ON a.id = q.graded JOIN answers ON answers.quiz = q.id
    WHERE q.ended IS NULL GROUP BY a.class, person
    ON CONFLICT (class, person) DO UPDATE SET acted = 1;

-- How many lists a class has had. A new one is matched to the old outside any transaction, and stored only if
-- this has not changed meanwhile.
ALTER TABLE classes ADD COLUMN lists BIGINT NOT NULL DEFAULT 0;

-- An answer is text. Those that were changed are each kept as two JSON strings: "received","choice",
ALTER TABLE answers RENAME COLUMN choice TO pick;
ALTER TABLE answers ADD COLUMN choice TEXT NOT NULL DEFAULT '';
UPDATE answers SET choice = CAST(pick AS TEXT),
    earlier = CASE WHEN earlier = '' THEN '' ELSE '"' || replace(rtrim(earlier, ','), ',', '","') || '",' END;
ALTER TABLE answers DROP COLUMN pick;

-- When a paper's answers were made final.
ALTER TABLE papers ADD COLUMN handed_in BIGINT;

-- The share that each partly right answer earns, as JSON.
ALTER TABLE papers ADD COLUMN partial TEXT;
DROP INDEX papers_work;
CREATE INDEX papers_work ON papers (assignment, person, answered, correct, partial);

-- A regrade judges papers outside any transaction, and tells by this which have changed since.
ALTER TABLE papers ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

-- The graded quiz of which an assignment is a make-up, or ''.
ALTER TABLE assignments ADD COLUMN makes_up TEXT NOT NULL DEFAULT '';

-- Rows that are solved even for someone with work open: those that staff have shown, and dealt ones in buttons.
CREATE TABLE open_rows (
    server  TEXT NOT NULL,
    digest  TEXT NOT NULL,
    expires BIGINT NOT NULL,
    PRIMARY KEY (server, digest)
);

-- Homework turns the solver off by who has it open, and no longer by its rows or a guard.
-- Its rows and its words' fingerprints become one list, by which a corrected set finds it.
UPDATE shared_questions SET words = CASE WHEN coins IN ('null', '[]') THEN words WHEN words IN ('null', '[]') THEN coins
    ELSE substr(words, 1, length(words) - 1) || ',' || substr(coins, 2) END;
ALTER TABLE shared_questions DROP COLUMN coins;
ALTER TABLE shared_questions RENAME COLUMN words TO gists;
DELETE FROM guards WHERE fingerprint = '*' AND source IN (SELECT id FROM assignments);

-- A game records whether its row was dealt. That is certain of those that could earn points, whose key is renamed.
UPDATE open_games SET state = '{"dealt":true,' || replace(substr(state, 2), '"tests":', '"rankable":')
    WHERE state LIKE '%"tests":true%' OR state LIKE '%"unplaced":true%';
UPDATE closed_games SET state = '{"dealt":true,' || replace(substr(state, 2), '"tests":', '"rankable":')
    WHERE state LIKE '%"tests":true%' OR state LIKE '%"unplaced":true%';

-- Who saved a class's list or an assignment. It counts towards their limit, even if the class is handed on.
ALTER TABLE classes ADD COLUMN saver TEXT NOT NULL DEFAULT '';
ALTER TABLE classes ADD COLUMN list_bytes BIGINT NOT NULL DEFAULT 0;
UPDATE classes SET saver = teacher, list_bytes = octet_length(headings) + (SELECT coalesce(sum(100 + octet_length(
    student || name || number || login || email || canvas_id || section || participant)), 0)
    FROM roster WHERE class = classes.id);
ALTER TABLE assignments ADD COLUMN saver TEXT NOT NULL DEFAULT '';
CREATE INDEX classes_saver ON classes (saver, server, list_bytes);
CREATE INDEX assignments_saver ON assignments (saver, class, id);
CREATE INDEX question_sets_author ON question_sets (author, server);
DROP INDEX drafts_person;
CREATE INDEX drafts_person ON drafts (person, server, expires);
DROP INDEX long_rows_person;
CREATE INDEX long_rows_person ON long_rows (person, server, expires);
CREATE INDEX open_rows_expires ON open_rows (server, expires);

-- A Discord server with no name was never listed as having the bot, and may have only its commands.
UPDATE servers SET removed = NULL WHERE server LIKE 'discord:%' AND name = '';

-- When anything last reached the process in an uptime. Earlier formats recorded uptimes only around quizzes, so
-- theirs have none, and say nothing of outages.
ALTER TABLE uptimes ADD COLUMN reached BIGINT;

-- Questions are stored apart from their quiz or assignment, which has their digest.
CREATE TABLE quiz_questions (
    quiz  TEXT PRIMARY KEY REFERENCES quizzes ON DELETE CASCADE,
    state TEXT NOT NULL
);
ALTER TABLE quizzes ADD COLUMN questions TEXT NOT NULL DEFAULT '';
ALTER TABLE assignments ADD COLUMN questions TEXT NOT NULL DEFAULT '';

-- The row, as JSON, if the quiz is a game that a channel plays together.
ALTER TABLE quizzes ADD COLUMN coins TEXT;

-- Those who reached par on a day's puzzle.
CREATE INDEX results_par ON results (server, day, ended) WHERE level = 'daily' AND at_par = 1;
