# The flags by which archivers and copiers leave files out of a folder that is sent.
lists:
  # Each takes a glob for a name.
  excludes: --exclude -x
  # These choose files in ways that demur doesn't follow.
  picks: --exclude-from -X --exclude-vcs-ignores --files-from --filter --include --include-from
