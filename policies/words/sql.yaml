# The keywords by which a SQL statement is told to read or to change data.
lists:
  # What loses data when it is dropped.
  holds_data: table tables database schema keyspace tablespace owned catalog measurement series
  # What `ALTER … DROP` may name without losing data. Anything else is a column or a partition.
  holds_no_data: >
    constraint index key primary foreign unique check default not identity expression projection
    trigger system period member
  # First words of statements that change nothing beyond the session, unless they hold a change.
  reads: >
    select with values table from summarize show describe desc explain use set reset begin start
    commit rollback end savepoint release declare fetch close print pragma help exit quit
  # Functions by which a `SELECT` changes something.
  side_effects: >
    setval nextval set_config pg_terminate_backend pg_cancel_backend pg_reload_conf
    pg_drop_replication_slot lo_import lo_export lo_unlink load_extension writefile
  # The commands of psql, mysql and sqlite3 that only show or set something, without their `\` or
  # `.`.
  client_reads: >
    l list c connect conninfo x t a q z G sf sv timing pset echo tables schema fullschema indexes
    indices databases dump header headers mode width quit exit help
  # First words of the other statements that may hold a change.
  blocks: >
    if else elsif elseif for foreach while loop case when exception do exec execute prepare perform
    call sp_executesql
  # First words of statements that add rows.
  inserts: insert replace upsert merge load import copy
  # Words after which a string is code.
  executors: do exec execute prepare sp_executesql sp_msforeachtable dblink dblink_exec
  # Commands of SQL*Plus and of SQL Server's batches that need no semicolon after their line.
  line_commands: set use spool prompt rem remark whenever define column connect conn show
