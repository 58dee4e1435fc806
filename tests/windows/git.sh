#!/bin/bash
# The Unix half of git.c. It takes the name of the streams' files, the working folder, the
# variables as NAME=VALUE, and then the command.
exec <"$1.0" >"$1.1" 2>"$1.2"
drive=${1%/*}/wine/drive_c
words=()
for word in "${@:2}"; do
    [[ $word = *C:[/\\]* ]] && word=${word//\\//} && word=${word//C:\//$drive/}
    [[ $word = HOME=* ]] && home=${word#HOME=}
    [[ ${word^^} = PATH=* ]] || words+=("$word")
done

# Git writes a few absolute paths, which must be as Git for Windows would write them.
respell() {
    [[ ${home:-} = "$drive"/* ]] && [ -d "$home/project/.git/worktrees" ] || return 0
    find "$home" -type f \( -name .git -o -name gitdir \) -exec sed -i "s|$1/|$2/|" {} +
}
respell C: "$drive"
env --ignore-environment --chdir "${words[0]}" PATH=/usr/local/bin:/usr/bin:/bin "${words[@]:1}"
status=$?
respell "$drive" C:
grep -qF "$drive" "$1.1" && sed "s|$drive/|C:/|g" "$1.1" >"$1.0" && cp "$1.0" "$1.1"
exit $status
