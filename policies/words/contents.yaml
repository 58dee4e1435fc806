# What a record leaves out because it is a file's text.
lines:
  # Programs that put their input into files.
  writers: tee dd sponge patch apply apply_patch am install cp ed crontab
  # Programs whose output is their input, more or less.
  filters: cat sed awk tr sort envsubst base64 jq yq head tail cut grep column
  # Fields that hold a file's text, without `_` and `-`.
  content: >
    newstring oldstring newsource oldsource newstr oldstr newtext oldtext filetext inserttext
    filedata codeedit newcode oldcode patch diff base64 blob
  # Fields that do so in a call that is about a file.
  content_of_files: >
    text body data code value lines bytes payload replacement replace repl search find needle old
    new append markdown html
