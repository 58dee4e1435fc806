-- The last month's denials, by rule and repository.
SELECT rule, repository, count(*) AS calls, count(DISTINCT "user") AS users
FROM (
    SELECT unnest(CASE WHEN len(rules) > 0 THEN rules ELSE ['(fault)'] END) AS rule, repository, "user"
    FROM records
    WHERE answer = 'deny' AND time >= current_date - INTERVAL 1 MONTH
)
GROUP BY ALL
ORDER BY calls DESC, rule, repository;
