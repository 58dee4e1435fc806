-- The rules whose prompts are always approved. A machine that has never reported an outcome may
-- lack the wiring for it, so its prompts are left out.
WITH outcomes AS (
    SELECT DISTINCT "user", machine, session_id, tool_use_id, ran FROM records WHERE ran
), asks AS (
    SELECT unnest(rules) AS rule, "user", machine, session_id, tool_use_id
    FROM records SEMI JOIN outcomes USING ("user", machine)
    WHERE answer = 'ask'
)
SELECT rule, count(*) AS prompts, count(DISTINCT "user") AS users
FROM asks LEFT JOIN outcomes USING ("user", machine, session_id, tool_use_id)
GROUP BY rule
HAVING count(ran) = count(*)
ORDER BY prompts DESC, rule;
