# The flags that change where an archive's files are unpacked to.
lists:
  # Each takes the number of folders to leave off the start of a name.
  strippers: --strip-components
  # These leave off all folders.
  flatteners: -j
