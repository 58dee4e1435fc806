# The words by which MCP tools and their arguments are understood. A name such as `filePath` or
# `read_text_file` is split into lower-case words first.
version: 1
mcp:
  paths: [path, paths, file, files, filename, filenames, filepath, pathname, dir, dirs, directory, directories, folder, source, src, destination, dest, dst, attachment, attachments]
  destinations: [destination, dest, dst, output, out, new, to, save]
  urls: [url, urls, uri, uris, href, endpoint, link, host, hostname]
  content: [content, contents, text, string, sql, query, queries, statement, statements, command, script]
  elsewhere: [owner, repo, repository, bucket, bucket_name, pod, container, container_id, drive_id]
  writes: [write, edit, create, update, append, save, patch, replace, insert, put, mkdir, touch, download, overwrite, modify, set, chmod]
  overwrites: [write, overwrite, create, save, put, download]
  deletes: [delete, remove, rm, rmdir, unlink, trash]
  moves: [move, rename, mv]
  lists: [list, ls, stat, info, tree, exists, glob]
  runs: [run, exec, execute, shell, bash, terminal, process]
