# find's tests, which say which files its actions are about.
lists:
  # Tests whose pattern ends with the file's name.
  name_tests: >
    -name -iname -path -ipath -wholename -iwholename
  # Tests that let through only some files, with no hint as to which. Each is a prefix.
  other_tests: >
    -empty -size -newer -anewer -cnewer -mtime -mmin -atime -amin -ctime -cmin -regex -iregex -lname
    -perm -nouser -inum -samefile -links -xtype -executable
