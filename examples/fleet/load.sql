-- Adds the collector's new lines to the table `records`. Run it nightly:
--   duckdb fleet.db < load.sql
CREATE TABLE IF NOT EXISTS records (
    hash VARCHAR, time TIMESTAMP, "user" VARCHAR, machine VARCHAR, host VARCHAR, demur VARCHAR,
    repository VARCHAR, policy VARCHAR, session_id VARCHAR, tool_use_id VARCHAR, tool VARCHAR,
    verdict VARCHAR, answer VARCHAR, rules VARCHAR[], ran BOOLEAN, waived JSON, waiver JSON,
    input JSON, received DATE
);

SET VARIABLE files = (
    SELECT list(file) FROM glob('/var/log/demur/*/*.jsonl')
    WHERE parse_path(file)[-2]::DATE >= (SELECT coalesce(max(received), DATE '2000-01-01') FROM records)
);

-- A line can arrive twice: after a lost connection, and after `demur log prune` rewrites its file.
INSERT INTO records BY NAME
SELECT DISTINCT ON (hash)
    * EXCLUDE (filename, rules),
    [rule.id FOR rule IN rules] AS rules,
    parse_path(filename)[-2]::DATE AS received
FROM read_ndjson(getvariable('files'), filename = true, ignore_errors = true, columns = {
    hash: 'VARCHAR', time: 'TIMESTAMP', "user": 'VARCHAR', machine: 'VARCHAR', host: 'VARCHAR',
    demur: 'VARCHAR', repository: 'VARCHAR', policy: 'VARCHAR', session_id: 'VARCHAR',
    tool_use_id: 'VARCHAR', tool: 'VARCHAR', verdict: 'VARCHAR', answer: 'VARCHAR',
    rules: 'STRUCT(id VARCHAR)[]', ran: 'BOOLEAN', waived: 'JSON', waiver: 'JSON', input: 'JSON'
}) ANTI JOIN records USING (hash)
WHERE hash IS NOT NULL;
