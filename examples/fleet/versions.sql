-- Who runs which policy and release, by their last call in each repository. `demur rules` prints
-- the digest that a policy should have.
SELECT "user", machine, repository,
    arg_max_null(demur, time) AS demur,
    arg_max(policy, time) AS policy,
    max(time) AS last_seen
FROM records
WHERE policy IS NOT NULL
GROUP BY "user", machine, repository
ORDER BY "user", machine, repository;
